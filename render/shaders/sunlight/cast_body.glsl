// The shadow of a creature that is large enough for it to have a shape.

uniform sampler2D skin;
varying vec3 on_skin;

void main() {
#if VERTEX
    vec3 facing;
    cast_from(body_point(creature(gl_InstanceID), facing));
    on_skin = vec3(place, part);
#elif defined(MODEL)
    block(blocking * texture(skin, on_skin.xy).a * vertex_colour.a);
#else
    block(blocking * (on_skin.z == SHEET ? texture(skin, on_skin.xy).a : 1.0));
#endif
}
