// How the sand and the scenery are lit.

// The colours of what grows on rock, with its height in alpha; and the slope of that height.
uniform sampler2D crust;
uniform sampler2D crust_slopes;
// The crust's picture is dark, and the gain brings it to the brightness of real growth.
const float CRUST_GAIN = 2.3, CRUST_TILE_M = 0.55;

// How much of a point the crust covers, given its height there. It starts where it is highest.
float crust_cover(float height, float overgrown) {
    return smoothstep(0.0, 0.2, height + 0.8 * overgrown - 0.6) * saturated(4.0 * overgrown);
}

// The light from the sun's disc, before shadows and caustics, and the light from everywhere else.
struct GroundLight {
    vec3 sun;
    vec3 soft;
};

GroundLight light_on_ground(vec3 point, vec3 normal, float open, Haze haze) {
    const float LAMP = 0.3, SUN = 1.45;
    // The direct beam takes the shortest way down, so it keeps more of its red than the light from all round.
    const vec3 SUN_WARMTH = vec3(0.9, 1.0, 1.05);
    vec3 daylight = down_to(point.y);
    vec3 soft = ambient(normal, daylight, 1.0) + LAMP * lamplight(haze) * squared(saturated(dot(normal, to_lamp(haze))));
    return GroundLight(SUN * sunlight * sqrt(daylight) * SUN_WARMTH * saturated(dot(normal, to_sun)) * sqrt(open), soft * open);
}

#if !VERTEX
// All the light on it, given the share of the sun that gets there.
vec3 ground_lit(GroundLight light, vec3 point, float sun, float blur_levels) {
    const float SKY_LEFT_IN_SHADE = 0.62;
    return light.sun * sun * focus(point, blur_levels) + light.soft * mix(SKY_LEFT_IN_SHADE, 1.0, sun);
}

// For each sunray, the height at which it first meets rigid scenery. It lies as the sun's map does.
uniform sampler2D relief;

// The shares of the sun and of the sky that nearby scenery leaves to a point.
vec2 left_by_relief(vec3 point, vec3 normal) {
    const float HOLLOW_TEXELS = 14.0, DARKEST_HOLLOW = 0.3;
    float texel_m = 2.0 * SUN_MAP_SPREAD / (sun_map_frame.z * float(textureSize(relief, 0).x));
    vec3 lifted = point + normal * 1.6 * texel_m;
    vec2 at = in_sun_map(lifted) * 0.5 + 0.5, reach = 0.8 / vec2(textureSize(relief, 0)), other = vec2(reach.x, -reach.y);
    vec4 over_m = vec4(textureLod(relief, at + reach, 0.0).r, textureLod(relief, at - reach, 0.0).r,
        textureLod(relief, at + other, 0.0).r, textureLod(relief, at - other, 0.0).r) - max(lifted.y, 0.0);
    float sun = dot(1.0 - smoothstep(2.0 * texel_m, 6.0 * texel_m, over_m), vec4(0.25));
    // Where the sun only grazes a surface, the texels would show.
    sun *= smoothstep(-0.05, 0.25, dot(normal, to_sun));
    vec3 outside = point + normal * 0.5 * HOLLOW_TEXELS * texel_m;
    float around_m = textureLod(relief, in_sun_map(outside) * 0.5 + 0.5, log2(HOLLOW_TEXELS)).r - max(outside.y, 0.0);
    return vec2(sun, mix(1.0, DARKEST_HOLLOW, smoothstep(-0.3, 2.0, around_m / (HOLLOW_TEXELS * texel_m))));
}

// All the light on a piece of scenery. `bumped` is its normal with any fine relief.
vec3 scenery_light(vec3 point, vec3 normal, vec3 bumped, float open, Haze haze, float translucency) {
    vec2 left = left_by_relief(point, normal);
    GroundLight light = light_on_ground(point, bumped, open, haze);
    // Some of the room's light comes in level, and finds what is under a ledge.
    const float LEVEL_LAMP = 0.11;
    light.soft = light.soft * left.y + LEVEL_LAMP * lamplight(haze) * open * sqrt(left.y) * saturated(-dot(bumped, haze.ray));
    light.sun += sunlight * down_to(point.y) * translucency * open * (0.25 + 0.75 * saturated(-dot(bumped, to_sun)));
    // At low quality most scenery is drawn only once, and caustics that stood still would look painted on.
    const float NO_CAUSTICS = 8.0;
    float sun = sun_on(point, 1.5) * mix(left.x, 1.0, 0.5 * translucency);
    return ground_lit(light, point, sun, LOW ? NO_CAUSTICS : 2.5 * haze.wet_m / visibility_m);
}

// The pixel for the light that leaves a point.
vec4 finished(Haze haze, vec3 light) {
    return vec4(LOW ? tone_map(light * haze.through + haze.glow) : seen_through(haze, light), 1.0);
}
#endif
