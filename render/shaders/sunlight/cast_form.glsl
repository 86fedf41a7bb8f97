// The shadow of a coral, a weed or a model.

void main() {
#if VERTEX
    cast_from(form_point());
#else
    block(blocking);
#endif
}
