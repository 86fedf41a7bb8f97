// Sand, and each rock or stone as a unit shape put in place.

in vec3 point;
in vec3 normal;
// x: how open to the light it is here.
in vec2 place;
// w draws a ball out into a pillar.
in vec4 centre;
// w: -1 for sand, 0 for dressed stone, up to 1 for overgrown rock.
in vec4 size;
flat out float kind;
#if QUALITY > 0
out vec3 world;
out vec3 facing;
out float open;
#else
// Places in the picture and in the map of shadows; and how it looks where the picture is black, and white.
out vec4 places;
out vec3 black;
out vec3 white;
#endif

void main() {
    vec3 placed = centre.xyz + point * size.xyz + vec3(0.0, sign(point.y) * centre.w, 0.0);
    kind = size.w;
    // A rock is darkest where it meets the sand.
    float exposed = place.x * (kind > 0.5 ? clamp(0.45 + point.y * 1.6, 0.45, 1.0) : 1.0);
#if QUALITY > 0
    world = placed;
    facing = normal / size.xyz;
    open = exposed;
#else
    Lighting lit = lighting(placed, normalize(normal / size.xyz), exposed);
    bool sand = kind < -0.5;
    vec2 rippling = placed.xz * 0.62 + vec2(cycle(23.0), cycle(15.0)) + 0.035 * vec2(swing(131.0, placed.z * 0.7), swing(149.0, placed.x * 0.6));
    // The picture is wrapped over a rock like a map over a globe, which does not stretch it.
    vec2 wrapped = centre.xz + point.xz / (length(point) + abs(point.y)) * dot(size.xyz, vec3(0.6));
    places = vec4(sand ? rippling : kind > 0.5 ? wrapped : placed.xy - placed.z * vec2(0.0, 0.8), on_shadows(placed));
    black = for_screen(lit.added + (lit.soft + 0.7 * lit.sun) * (sand ? SAND : kind < 0.5 ? 0.6 * STONE : vec3(0.0)));
    white = for_screen(lit.added + (sand ? SAND * (lit.soft + 2.2 * lit.sun) : (lit.soft + lit.sun) * (kind < 0.5 ? 2.0 * STONE : vec3(2.2))));
#endif
    gl_Position = projection * vec4(placed, 1.0);
}
