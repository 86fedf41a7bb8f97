// Visitors' drawings. Each is two grids that its thickness blows up into a body, which then swims. It keeps the
// child's colours: the water shades and veils it, but does not turn it blue as it does a real fish.

// Straight colours. Alpha rises to a half at the outline, and from there to 1 with the body's thickness.
uniform sampler2D atlas;
uniform vec2 atlas_tiles;
// The share of a tile that is clear along each edge, and the copy of the atlas in which the thickness is smooth.
uniform vec2 tile_margin;
uniform float thickness_level;
// From 0, night, to 1, noon.
uniform float time_of_day_light;

centroid varying vec2 in_atlas;
centroid varying vec3 world;
// What the colours on the paper are multiplied by, how much sun there is to dapple it, and its wet highlight.
centroid varying vec3 shade_sun_glint;
centroid varying vec3 through;
centroid varying vec3 glow;

#if VERTEX
in vec2 in_picture;
in float side;
in vec3 middle;
in vec3 heading;
in vec2 size_m;
in vec2 tile_and_view;
in vec3 effort_turn_prominence;

// The values of `CutOutView`.
const float SIDE = 0.0, BACK = 1.0, HANGING = 2.0, WALKING = 3.0;

vec2 atlas_place(vec2 at) {
    float row = floor((tile_and_view.x + 0.5) / atlas_tiles.x);
    return (vec2(tile_and_view.x - row * atlas_tiles.x, row) + clamp(at, tile_margin, 1.0 - tile_margin)) / atlas_tiles;
}

// A place in the picture as a point on the swimming body, in metres: to the picture's left, to its top, and out of it.
vec3 on_body(vec2 at) {
    const float FLATTENING = 0.5;
    float view = tile_and_view.y, effort = effort_turn_prominence.x, turn = effort_turn_prominence.y;
    float thickness = max(2.0 * textureLod(atlas, atlas_place(at), thickness_level).a - 1.0, 0.0);
    vec3 p = vec3((0.5 - at) * size_m, side * thickness * 0.5 * FLATTENING * size_m.y);
    // It is shown larger than its species, so it keeps a slower stroke of its own.
    vec3 own = chances(uint(tile_and_view.x));
    float vigour = 0.65 + 0.7 * sqrt(effort);
    if (view == SIDE) {
        float aft = at.x, phase = cycle(0.8 + 0.3 * own.x) + own.y - 0.8 * aft;
        p.z += size_m.x * (vigour * (0.012 + 0.13 * aft * aft) * wave(phase) + 0.3 * turn * squared(aft - 0.35));
        // From the side a sweep of the tail hardly shows, so it also wags a little, and the fins flutter.
        p.y += size_m.x * vigour * 0.022 * aft * aft * wave(phase - 0.2);
        p.z += 0.35 * size_m.y * squared(at.y - 0.5) * wave(2.0 * phase - aft);
        p.x += size_m.x * 0.05 * aft * aft * aft * vigour * squared(wave(phase));
    } else if (view == BACK) {
        float out_from_spine = abs(1.0 - 2.0 * at.y), phase = cycle(1.7 + 0.6 * own.x) + own.y - 0.55 * at.x;
        p.z += vigour * (0.17 * size_m.y * squared(out_from_spine) + 0.04 * size_m.x * at.x * at.x) * wave(phase - 0.15 * out_from_spine);
        p.y *= 1.0 - 0.07 * out_from_spine * squared(wave(phase));
    } else if (view == WALKING) {
        // Its legs and claws, which are the parts far from its middle, step in turn.
        float limb = smoothstep(0.15, 0.5, length(at - 0.5)), phase = cycle(0.7 + 0.2 * own.x) + own.y;
        p.yz += size_m.y * vigour * 0.045 * limb * vec2(wave(phase + 1.5 * at.y + at.x), wave(phase + 2.0 * at.y - 0.25));
        p.y += 0.06 * p.x * swing(1.9, own.z);
    } else {
        float phase = cycle(2.1 + 0.6 * own.x) + own.y - 0.45 * at.y;
        p.xz *= 1.0 - 0.13 * wave(phase) * min(2.5 * at.y, 1.0);
        p.x += size_m.y * 0.05 * squared(at.y) * swing(4.3, own.z - 1.1 * at.y);
        p.y += size_m.y * 0.025 * wave(phase + 0.2);
    }
    return p;
}

// The directions of the picture's left, its top, and out of it. Each is turned toward the eye a little more than
// the animal really is, so that the child's work shows.
mat3 picture_axes() {
    const float TURNED_SIDE_ON = 0.6, TIPPED_TO_SHOW_BACK = 1.5;
    vec3 ray = normalize(middle - eye);
    if (tile_and_view.y >= HANGING) {
        vec3 top = normalize(UP + (tile_and_view.y == HANGING ? 0.3 * heading : 0.4 * ray)), left = normalize(cross(top, ray) + vec3(1e-4, 0.0, 0.0));
        return mat3(left, top, cross(left, top));
    }
    // It keeps more level than its species does, or a steep dive would stand it on its nose.
    vec3 level = heading * vec3(1.0, 0.0, 1.0) + vec3(1e-4, 0.0, 0.0), level_ray = ray * vec3(1.0, 0.0, 1.0);
    vec3 forward = normalize(normalize(level - TURNED_SIDE_ON * level_ray * dot(level, level_ray)) + 0.6 * UP * heading.y);
    vec3 right = beside(forward), up = cross(right, forward);
    if (tile_and_view.y == SIDE) {
        return mat3(forward, up, right);
    }
    vec3 back = normalize(up * (dot(up, ray) > 0.5 ? -1.0 : 1.0) - TIPPED_TO_SHOW_BACK * right * dot(right, ray));
    return mat3(forward, cross(forward, back), back);
}

void main() {
    // The share of the water's veil that it gets, and how near to the front of the depth buffer it can be brought.
    const float VEILED = 0.5, FOREMOST = 0.02;
    const vec2 STEP = vec2(0.03, 0.06);
    float prominence = effort_turn_prominence.z;
    mat3 axes = picture_axes();
    vec3 p = on_body(in_picture);
    vec3 along = on_body(in_picture + vec2(STEP.x, 0.0)) - on_body(in_picture - vec2(STEP.x, 0.0));
    vec3 down = on_body(in_picture + vec2(0.0, STEP.y)) - on_body(in_picture - vec2(0.0, STEP.y));
    vec3 normal = side * (axes * normalize(cross(along, down)));
    world = middle + axes * p;
    in_atlas = atlas_place(in_picture);

    Haze haze = haze_to(world);
    normal = dot(normal, haze.ray) > 0.3 ? -normal : normal;
    vec3 to_light = normalize(0.7 * UP - haze.ray);
    float lit = squared(saturated(0.12 + dot(normal, to_light))), sun = mix(sun_on(world, 0.6), 1.0, prominence);
    float daylight = mix(mix(0.55, 1.0, time_of_day_light), 1.0, prominence);
    float glint = lobe(normal, normalize(to_light + 0.7 * UP - haze.ray));
    shade_sun_glint = vec3(daylight * (0.48 + 0.46 * lit + 0.06 * sun), sun * saturated(0.45 + normal.y), glint);
    float veiled = VEILED * (1.0 - 0.85 * prominence);
    through = mix(vec3(1.0), mix(haze.through, vec3(haze.through.g), 0.6), veiled);
    glow = haze.glow * veiled;

    gl_Position = projection * vec4(world, 1.0);
    gl_Position.z = mix(gl_Position.z, -gl_Position.w, prominence * (1.0 - FOREMOST));
}
#else
// About the light that `tone_map` turns into these values on the screen.
vec3 light_for(vec3 screen) {
    vec3 root = mix(screen, sqrt(screen), 0.3), light = 0.5 * root * root / (1.0 - 0.8 * root * root);
    // Less what it will spill from the brightest colour into the others, which would wash the crayon out.
    return max(light - 0.06 * max(max(light.r, max(light.g, light.b)) - 0.5, 0.0), 0.0);
}

void main() {
    vec4 paper = texture(atlas, in_atlas, -0.3);
    float cover = smoothstep(0.12, 0.42, paper.a);
    if (cover < 0.05) discard;
    float shade = shade_sun_glint.x, glint = squared(squared(shade_sun_glint.z));
#if !LOW
    shade *= 1.0 + 0.07 * shade_sun_glint.y * (min(focus(vec3(world.x, 0.0, world.z - world.y), 0.0), 2.5) - 1.0);
#endif
    vec3 screen = min(mix(paper.rgb * shade, vec3(1.0), 0.16 * glint), 0.93);
    vec3 light = light_for(screen) * through + glow;
#if LOW
    pixel = vec4(tone_map(light), cover);
#else
    pixel = vec4(light, cover);
#endif
}
#endif
