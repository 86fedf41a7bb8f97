// How much of the sun reaches a place: the waves focus it, and the sun's map says what is in its way.

uniform vec3 to_sun;
uniform float surface_m;

// The slope of the waves, whose mean square is 1 along each axis, and the light that they focus on the sand.
uniform sampler2D wave_slopes;
uniform sampler2D caustics;
uniform float wave_tile_m;
// From 0, in a flat calm, to 1, with the usual waves or more.
uniform float choppiness;
// The brightest focus that `caustics` can hold. Its mean is 1.
const float BRIGHTEST_FOCUS = 8.0;

// The share of the sun that is blocked at each of eight evenly spaced heights, from the sand up.
uniform sampler2D sun_map_lower;
uniform sampler2D sun_map_upper;
// The middle of the part of the surface that the map covers evenly, and one over its half size.
uniform vec4 sun_map_frame;
const float SUN_LEVELS = 8.0;
const vec4 LOWER_LEVELS = vec4(0.0, 1.0, 2.0, 3.0);

// Where the sunlight that reaches a point came through the surface.
vec2 under_sun(vec3 point) {
    return point.xz + to_sun.xz / to_sun.y * (surface_m - (HAS_FLOOR ? max(point.y, 0.0) : point.y));
}

// A point's place in the sun's map, from -1 to 1. Beyond the even part, the texels grow with the square root of
// the distance, so that the far forest fits in.
vec2 in_sun_map(vec3 point) {
    const float EASE = 0.06;
    vec2 at = (under_sun(point) - sun_map_frame.xy) * sun_map_frame.zw, even = clamp(at, -1.0, 1.0);
    return (even + sign(at) * 2.0 * EASE * (sqrt(1.0 + abs(at - even) / EASE) - 1.0)) / SUN_MAP_SPREAD;
}

// The share of the sun that gets to a point. It is read `lift` levels higher, so that a thing does not shade itself.
float sun_share(vec3 point, float lift) {
    vec2 at = in_sun_map(point) * 0.5 + 0.5;
    float level = max(point.y / surface_m * SUN_LEVELS + lift, 0.0);
    return 1.0 - dot(textureLod(sun_map_lower, at, 0.0), max(1.0 - abs(level - LOWER_LEVELS), 0.0))
        - dot(textureLod(sun_map_upper, at, 0.0), max(1.0 - abs(level - 4.0 - LOWER_LEVELS), 0.0));
}

// A place on the surface, in `wave_slopes` and `caustics`. At low quality the waves are drawn once, and slide.
vec2 in_waves(vec2 on_surface) {
    vec2 at = tiled(on_surface, wave_tile_m);
    // A slow bend, so that the tiles do not line up.
    vec2 bend = tiled(on_surface, 2.7 * wave_tile_m);
    at += 0.035 * vec2(swing(11.0, bend.y * 2.0), swing(13.0, bend.x * 2.0));
#if LOW
    at += vec2(cycle(45.0), cycle(67.0)) + 0.012 * vec2(swing(3.1, bend.y * 5.0), swing(2.7, bend.x * 5.0));
#endif
    return at;
}

// How much of the sun the swell gathers to a place on the surface. It makes broad beams in the water, and drifting
// pools of light on the sand. From 0 to 1.
float swell(vec2 on_surface) {
    const float SWELL_TILES = 5.0, IN_A_CALM = 0.6;
    vec2 at = tiled(on_surface, SWELL_TILES * wave_tile_m) + vec2(cycle(270.0), cycle(540.0));
    return mix(IN_A_CALM, smoothstep(0.39, 0.57, textureLod(noise_map, at, 0.0).r), choppiness);
}

// The share of the sun that the swell leaves to a point. Its pools form on the way down.
float pooling(vec3 point) {
    const float LEAST_AT_SAND = 0.12, LEAST_AT_SURFACE = 0.85;
    return mix(mix(LEAST_AT_SAND, LEAST_AT_SURFACE, saturated(point.y / surface_m)), 1.0, mix(1.0, swell(under_sun(point)), DAPPLE));
}

// The share of the sun that lights a thing at a point, with `lift` as for `sun_share`.
float sun_on(vec3 point, float lift) {
    return sun_share(point, lift) * pooling(point);
}

#if !VERTEX
// How much brighter the waves make the sun at a point. They bring it to a focus at the sand.
float focus(vec3 point, float blur_levels) {
    // The sun's disc blurs the finest lines, which would otherwise sparkle.
    const float LEAST_BLUR_LEVELS = 0.8;
    float at_sand = BRIGHTEST_FOCUS * texture(caustics, in_waves(under_sun(point)), LEAST_BLUR_LEVELS + blur_levels).r;
    return mix(1.0, at_sand, saturated(0.8 - 0.25 * point.y / surface_m));
}
#endif
