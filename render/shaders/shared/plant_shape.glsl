// A plant's mesh, grown to its length and bent by the water.

#if VERTEX
// On a stalk: its spread from the plant's axis (x and z) and the share of the length (y).
in vec3 root;
// From there to this vertex, in metres.
in vec3 reach;
in vec3 normal;
// How far along a blade and across it, how thin that blade is, and how open to the light. A stalk is at 0.
in vec4 place;

// This vertex of its mesh, and its normal, in the world.
vec3 plant_point(out vec3 facing) {
    const float STREAMING = 0.5, FLUTTER_S = 3.6, FLATTENED = 0.5, HANGING = 0.45;
    const vec3 FLUTTER = vec3(0.06, 0.09, 0.06);
    // The crown spreads a little more down the current than up it.
    const vec2 DOWNSTREAM = vec2(0.02, 0.0);
    mat3 turn = mat3(cos(size.y), 0.0, sin(size.y), 0.0, 1.0, 0.0, -sin(size.y), 0.0, cos(size.y));
    vec3 spread = turn * vec3(root.x, 0.0, root.z), offset = (turn * reach + spread) * size.w;
    vec4 stalk = plant_axis(root.y, normalize(spread.xz + DOWNSTREAM));
    // Blades that lie along the surface hang under it.
    offset.y -= stalk.w * (FLATTENED * offset.y + HANGING * length(reach) * size.w);

    vec3 stream = flow(0.1 * place.x + 0.1 * root.y);
    float loose_m = place.x * place.x * length(reach) * size.w;
    offset += loose_m * (stream / (0.1 + length(stream)) * STREAMING + FLUTTER * swing(FLUTTER_S, size.z + place.z * 7.0 - place.x));
    facing = turn * normal;
    return stalk.xyz + offset;
}
#endif
