// How a plant stands in the moving water. Its mesh, its card and its shadow share this.

#if VERTEX
// `centre.w` is how far it leans. `size` is its length, its turn about its axis, a seed, and the scale of its blades.

// The plant's axis, at a share of its length. What is too long for the water lies along the surface, toward
// `outward`. w: from 0 where it is upright to 1 where it lies.
vec4 plant_axis(float up, vec2 outward) {
    const float GIVE = 0.65, STIFFENING_PER_SPEED = 3.0, SNAKING_M = 0.07, AFLOAT_M = 0.06, KNEE_M = 0.5;
    float along_m = up * size.x;
    vec3 drag = flow(0.2 + 0.2 * up), at = centre.xyz + vec3(centre.w, 1.0, 0.0) * along_m;
    at.xz += drag.xz / (1.0 + STIFFENING_PER_SPEED * length(drag)) * up * along_m * GIVE;
    at.x += min(along_m, 1.0) * SNAKING_M * swing(18.6, size.z - along_m * 0.36);
    at.z += min(along_m, 1.0) * 0.5 * SNAKING_M * swing(14.6, size.z * 1.7 - along_m * 0.55);
    at.x += min(along_m, 1.0) * 0.3 * SNAKING_M * swing(11.0, size.z * 2.3 - along_m * 0.95);
    float above_m = at.y - surface_m + AFLOAT_M, eased_m = length(vec2(above_m, KNEE_M));
    float over_m = 0.5 * (above_m + eased_m) * min(along_m, 1.0);
    return vec4(at + over_m * vec3(outward.x, -1.0, outward.y), 0.5 + 0.5 * above_m / eased_m);
}
#endif
