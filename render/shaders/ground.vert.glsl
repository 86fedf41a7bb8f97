// Sand, and each rock or stone as a unit shape put in place.

in vec3 point;
in vec3 normal;
in vec2 place;
in vec4 centre;
in vec4 size;
out vec3 world;
out vec3 facing;
out vec2 wear;
out float pool;

void main() {
    // `centre.w` draws a ball out into a pillar.
    world = centre.xyz + point * size.xyz + vec3(0.0, sign(point.y) * centre.w, 0.0);
    facing = normal / size.xyz;
    wear = vec2(place.x, size.w);
    // The canopy lets the sun through in drifting pools.
    vec2 at = world.xz;
    vec3 pools = ripple(vec3(dot(at, vec2(0.23, 0.11)) + 0.05, dot(at, vec2(0.41, -0.33)) + cycle(7.0), dot(at, vec2(0.17, 0.52)) - cycle(5.0)));
    pool = 0.16 + 1.25 * pools.x * (0.35 + 0.65 * pools.y) * (0.55 + 0.45 * pools.z);
    gl_Position = projection * vec4(world, 1.0);
}
