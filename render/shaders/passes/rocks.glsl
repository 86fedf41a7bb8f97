// Rocks under a living crust, and dressed stone.

varying vec3 world;
varying vec3 facing;
// From the rock's middle, so that its copies in a tank that wraps look alike.
varying vec3 on_rock;
varying float open;
flat varying float overgrown;
flat varying vec3 stone;

#if VERTEX
void main() {
    // A rock is darkest where it meets the sand.
    const float FOOT = 0.45;
    vec3 placed = rock_point(), way = normalize(normal / size.xyz), local = placed - vec3(centre.x - centre.z, 0.0, 0.0);
    float exposed = place.x * (size.w > 0.5 ? clamp(FOOT + point.y * 1.6, FOOT, 1.0) : 1.0);
    world = placed;
    facing = way;
    on_rock = local;
    open = exposed;
    overgrown = size.w;
    stone = colour;
    gl_Position = projection * vec4(placed, 1.0);
}
#else
// The crust as seen along one axis. The same picture, much smaller, is its grain: knobs with dark pits between.
vec4 crust_at(vec2 at_m, out vec2 slope) {
    const float GRAIN = 3.7;
    vec2 at = at_m / CRUST_TILE_M;
    vec3 grain = texture(crust_slopes, at * GRAIN, -0.9).xyz;
    slope = texture(crust_slopes, at, -0.9).xy + 0.7 * grain.xy - 0.85;
    vec4 growth = texture(crust, at, -0.9);
    return vec4(growth.rgb * (0.25 + 2.0 * grain.z), growth.a);
}

void main() {
    const float RELIEF = 3.4, GREYING = 0.3;
    vec3 normal = normalize(facing), share = pow(abs(normal), vec3(6.0));
    share /= share.x + share.y + share.z;
    vec2 along_x, along_y, along_z;
    vec4 growth = crust_at(on_rock.zy, along_x) * share.x + crust_at(on_rock.xz, along_y) * share.y + crust_at(on_rock.xy, along_z) * share.z;
    vec3 bump = vec3(0.0, along_x.yx) * share.x + vec3(along_y.x, 0.0, along_y.y) * share.y + vec3(along_z, 0.0) * share.z;
    // Dressed stone has growth only in patches, low down.
    float grown = max(crust_cover(growth.a, overgrown), 0.8 * smoothstep(0.42, 0.56, growth.a + 0.1 - 0.07 * world.y));
    vec3 colour = mix(growth.rgb, growth.ggg * vec3(1.1, 1.0, 0.82), GREYING);
    vec3 albedo = mix(stone * (0.7 + 0.7 * growth.a), colour * colour * CRUST_GAIN, grown);

    Haze haze = haze_to(world);
    vec3 lit = scenery_light(world, normal, normalize(normal + bump * RELIEF * mix(0.15, 1.0, grown)), max(open, 0.0), haze, 0.0);
    pixel = finished(haze, albedo * lit);
}
#endif
