// One plant's mesh, grown to its length and bent by the water.

// On a stalk: its spread from the plant's axis (x and z) and the share of the length (y).
in vec3 root;
// From there to this vertex, in metres.
in vec3 reach;
in vec3 normal;
// How far along a blade and across it, how thin that blade is, and how open to the light. A stalk is at 0.
in vec4 place;
out vec3 world;
out vec3 facing;
out vec4 blade;
// Its colour, and the share of the sun that reaches it.
out vec4 tissue;
out vec3 through;
out vec3 added;

void main() {
    mat3 turn = mat3(cos(size.y), 0.0, sin(size.y), 0.0, 1.0, 0.0, -sin(size.y), 0.0, cos(size.y));
    vec4 stalk = axis(root.y);
    vec3 offset = turn * (reach + vec3(root.x, 0.0, root.z)) * size.w;
    offset.y -= stalk.w * 0.5 * offset.x;

    vec3 stream = flow(0.1 * place.x + 0.1 * root.y);
    float loose = place.x * place.x * length(reach) * size.w;
    offset += loose * (stream / (0.1 + length(stream)) * 0.5 + vec3(0.06, 0.09, 0.06) * swing(150.0, size.z + place.z * 7.0 - place.x));
    world = stalk.xyz + offset;

    vec3 ray = world - eye.xyz;
    haze(normalize(ray), length(ray), through, added);
    facing = turn * normal;
    blade = place;
    tissue = vec4(colour, (size.x > 0.0 ? daylight(world.y) : 0.55) * (0.45 + 0.75 * pools(world)));
    // The deeper in the forest, the more of it there is to shade a plant.
    tissue.a *= through.g * (0.2 + 0.9 * through.g);
    gl_Position = projection * vec4(world, 1.0);
}
