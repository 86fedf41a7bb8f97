// A rock or a stone, as a unit shape put in place.

#if VERTEX
in vec3 point;
in vec3 normal;
// x: how open to the light it is here.
in vec2 place;

// `centre.w` draws a ball out into a pillar. `size.w` is from 0 for bare stone to 1 for overgrown rock.
vec3 rock_point() {
    return centre.xyz + point * size.xyz + UP * sign(point.y) * centre.w;
}
#endif
