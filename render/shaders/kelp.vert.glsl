// One plant's mesh, grown to its height and bent by the water.

// On a stalk: its spread from the plant's axis (x and z) and the share of the height (y).
in vec3 point;
// From there to this vertex, in metres.
in vec3 normal;
// How far along a blade, and across it. A stalk is at 0.
in vec2 place;
// The foot of the plant. `size` is its height, its turn about its axis, a seed, and how red it is.
in vec4 centre;
in vec4 size;
out vec3 world;
out vec4 blade;
out vec3 through;
out vec3 added;

void main() {
    float up = point.y, seed = size.z + up * 37.0 + point.x * 91.0;
    mat2 turn = mat2(cos(size.y), sin(size.y), -sin(size.y), cos(size.y));
    vec3 reach = normal;
    reach.xz = turn * reach.xz;
    world = centre.xyz + vec3(0.0, up * size.x, 0.0);
    world.xz += turn * point.xz;

    // The surge that carries the fish has a period of 9 s and a length of 11 m. A stalk lags it.
    float surge = -world.x / 11.0 - 0.12 * up;
    vec3 flow = current.xyz + vec3(0.96, 0.0, 0.28) * current.w * swing(60.0, surge - 0.2);
    flow /= 1.0 + 3.0 * length(flow);
    float tall = min(size.x / 2.0, 1.0);
    world.xz += tall * (flow.xz * up * up * 2.2 + up * vec2(0.05 * swing(43.0, size.z + up * 0.9) + 0.3 * up * sin(size.y), 0.0));

    float out_along = place.x * place.x;
    vec3 stream = current.xyz + vec3(0.96, 0.0, 0.28) * current.w * swing(60.0, surge - 0.1 * place.x);
    world += reach + out_along * length(reach) * (stream / (0.1 + length(stream)) * 0.7 + vec3(0.3, 0.0, 0.0));
    world.y += out_along * 0.02 * swing(170.0, seed - place.x);
    // What reaches the surface lies along it.
    float near = world.y - tank.y + 0.12, over = 0.5 * (near + sqrt(near * near + 0.03));
    world += vec3(over * 1.3, -over * 0.85, over * 0.4 * sin(size.y * 3.0 + point.x * 40.0));

    vec3 ray = world - eye.xyz;
    haze(normalize(ray), length(ray), through, added);
    blade = vec4(place, fract(sin(seed) * 3.7), size.w);
    gl_Position = projection * vec4(world, 1.0);
}
