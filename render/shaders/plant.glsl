// How a plant stands in the moving water, which its mesh and its card share.

// Its foot. w: how far it leans.
in vec4 centre;
// Its length, its turn about its axis, a seed, and the scale of its blades.
in vec4 size;
in vec3 colour;

// The surge that carries the fish has a period of 9 s and a length of 11 m.
vec3 flow(float lag) {
    return current.xyz + vec3(0.96, 0.0, 0.28) * current.w * swing(60.0, -centre.x / 11.0 - lag);
}

// The plant's axis, at a share of its length. w: from 0 where it is upright to 1 where it lies along the surface.
vec4 axis(float up) {
    float length_m = up * size.x;
    vec3 drag = flow(0.2 + 0.2 * up), at = centre.xyz + vec3(centre.w, 1.0, 0.0) * length_m;
    at.xz += drag.xz / (1.0 + 3.0 * length(drag)) * up * length_m * 0.65;
    at.x += min(length_m, 1.0) * 0.07 * swing(29.0, size.z - length_m * 0.36);
    float near = at.y - high_water.w + 0.12, soft = sqrt(near * near + 0.3), over = 0.5 * (near + soft) * min(length_m, 1.0);
    return vec4(at + over * vec3(0.95, -0.98, 0.3 * size.y), 0.5 + 0.5 * near / soft);
}

// The share of the sun that gets down through the forest to a height.
float daylight(float height) {
    float up = clamp(height / tank.y, 0.0, 1.15);
    return 0.16 + 0.84 * up * (0.3 + 0.7 * up);
}
