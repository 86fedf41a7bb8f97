// A coral, a weed or a model, as a mesh in a unit box that is put in place and swayed by the water.

// From 0, rigid, to 1, limp.
uniform float sway;

#if VERTEX
in vec3 point;
in vec3 normal;
// How open to the light it is here, how much of the tips' colour it has, how far it is from what holds it still in
// heights of the piece, and a number that differs from part to part.
in vec4 place;
// A quaternion. `centre.w` is a seed, and `size.w` how open to the light the whole piece is.
in vec4 turn;

vec3 turned(vec3 way) {
    return way + 2.0 * cross(turn.xyz, cross(turn.xyz, way) + turn.w * way);
}

// This vertex of its mesh in the world.
vec3 form_point() {
    const float STREAMING = 0.7, RIPPLING = 0.22, FLUTTERING = 0.09;
    vec3 offset = turned(point * size.xyz), stream = flow(0.15 * place.z);
    // Ripples cross the whole piece, so that neighbouring parts move together.
    float across = 0.45 * point.x + 0.3 * point.z + centre.w - 0.5 * place.z;
    vec3 push = STREAMING * stream / (0.06 + length(stream))
        + RIPPLING * vec3(swing(4.3, across), 0.0, swing(5.6, 1.3 * across + 0.3))
        + FLUTTERING * vec3(swing(2.9, place.w), 0.0, swing(3.4, 7.0 * place.w));
    push.y = -0.35 * dot(push, push) * sway;
    return centre.xyz + offset + push * sway * place.z * size.y;
}
#endif
