// The shadow of a coral, a weed or a model.

void main() {
#if VERTEX
    cast_from(form_point());
#ifdef MODEL
    place_in_picture();
#endif
#else
#ifdef MODEL
    skin_or_discard();
#endif
    block(blocking);
#endif
}
