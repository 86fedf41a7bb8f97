// Corals, anemones, sponges, weed and models.

// The colour of its tips, if w is 1.
uniform vec4 tips;
// A `Pattern`, as a number.
uniform int pattern;
const int PLAIN = 0, POLYPS = 1, CELLS = 2, MAZE = 3;
uniform float pattern_m;
uniform float translucency;
// Whether it is made of sheets, which are seen from both sides.
uniform bool is_thin;

centroid varying vec3 world;
centroid varying vec3 facing;
// From its own foot, so that its copies in a tank that wraps look alike.
varying vec3 on_piece;
// How open to the light it is here, how much of the tips' colour it has, and its part's number.
centroid varying vec3 marks;
centroid varying vec3 tissue;
#ifdef MODEL
// From 0 to 1, how much of it the crust covers.
uniform float overgrown;
#endif

#if VERTEX
void main() {
    world = form_point();
    facing = turned(normalize(normal / size.xyz));
    on_piece = turned(point * size.xyz) + centre.w;
    marks = vec3(place.x * size.w, place.yw);
    tissue = colour;
#ifdef MODEL
    place_in_picture();
    tissue *= paint.rgb;
#endif
    gl_Position = projection * vec4(world, 1.0);
}
#else
// Each pattern gives its slope, and in w its height from 0 to 1. Its features are about a unit apart.

// The phase of a sum of waves of one length, which winds and forks but keeps its spacing.
vec4 maze(vec3 at) {
    const int WAVES = 12;
    float sum = 0.0, power = 0.0;
    vec3 slope = vec3(0.0);
    for (int i = 0; i < WAVES; i++) {
        float up = (float(i) + 0.5) / float(WAVES), angle = 2.39996 * float(i);
        vec3 way = vec3(sqrt(1.0 - up * up) * vec2(cos(angle), sin(angle)), up);
        float phase = TAU * dot(at, way) + float(i * i);
        sum += sin(phase);
        slope += cos(phase) * way;
    }
    float level = sum * inversesqrt(sum * sum + 2.5 * dot(slope, slope) + 0.05);
    // A ridge runs wherever the sum is 0.
    return vec4(-1.6 * level * sqrt(1.0 - level * level) * slope * inversesqrt(dot(slope, slope) + 0.05), 1.0 - level * level);
}

// A round knob on each of some scattered points.
vec4 knobs(vec3 at) {
    vec3 corner = floor(at - 0.5), nearest = vec3(2.0);
    for (int i = 0; i < 8; i++) {
        vec3 cell = corner + vec3(i & 1, i >> 1 & 1, i >> 2), from = at - cell - 0.2 - 0.6 * chances(ivec3(cell));
        nearest = dot(from, from) < dot(nearest, nearest) ? from : nearest;
    }
    return vec4(-1.8 * nearest, 1.0 - smoothstep(0.2, 0.75, length(nearest)));
}

void main() {
    const float MOTTLE_M = 0.9, DARKEST_PIT = 0.42, RIDGE_TIPS = 0.5, POLYP_DEPTH = 0.55;
    Haze haze = haze_to(world);
    vec3 normal = normalize(facing);
    normal = is_thin ? faceforward(normal, haze.ray, normal) : normal;

    vec4 bump = vec4(0.0, 0.0, 0.0, 0.5);
#ifndef NO_PATTERN
    // It fades before it gets too fine for the pixels.
    float shown = smoothstep(1.3, 3.5, pattern_m / (pixel_rad * distance(world, eye)));
    if (pattern != PLAIN && shown > 0.0) {
        vec4 own = pattern == MAZE ? maze(on_piece / pattern_m) : knobs(on_piece / pattern_m);
        bump = mix(bump, pattern == CELLS ? vec4(-own.xyz, 1.0 - own.w) : own, shown * (pattern == POLYPS ? POLYP_DEPTH : 1.0));
    }
#endif
    vec3 bumped = normalize(normal - 0.75 * (bump.xyz - normal * dot(bump.xyz, normal)));

    vec2 mottle = texture(noise_map, (on_piece.xy + on_piece.zz * vec2(0.6, 0.8)) / MOTTLE_M).rg - 0.5;
#ifdef MODEL
    vec3 skin = skin_or_discard();
    vec3 across = abs(normal), in_crust = on_piece / CRUST_TILE_M;
    vec4 growth = texture(crust, across.y > max(across.x, across.z) ? in_crust.xz : across.x > across.z ? in_crust.zy : in_crust.xy);
    vec3 albedo = mix(tissue * skin * skin, growth.rgb * growth.rgb * CRUST_GAIN, crust_cover(growth.a + mottle.x * 0.5, overgrown));
#else
    vec3 tip = mix(mix(tissue, vec3(0.85), 0.35), tips.rgb, tips.w);
    float tipped = max(saturated(marks.y), pattern == PLAIN ? 0.0 : RIDGE_TIPS * bump.w * bump.w * bump.w);
    vec3 albedo = mix(tissue * (1.0 + mottle.x * vec3(1.6, 1.1, 0.5)), tip, tipped) * (0.85 + 0.3 * fract(marks.z) + 0.9 * mottle.y);
#endif
    albedo *= pattern == PLAIN ? 1.0 : mix(DARKEST_PIT, 1.25, bump.w);
    pixel = finished(haze, albedo * scenery_light(world, normal, bumped, saturated(marks.x), haze, translucency));
}
#endif
