// What the water does to light. Colours are linear.

uniform vec3 absorption_per_m;
uniform vec3 extinction_per_m;
// The logarithm of the share of each colour that survives one meeting with the water.
uniform vec3 log_albedo;
uniform float visibility_m;
// At the surface: the light of the sun's disc, and that of the whole sky.
uniform vec3 sunlight;
uniform vec3 skylight;
// The sky's light halfway down, which makes the water glow.
uniform vec3 midwater_light;
// The direction in which the water glows most: toward the sun, but nearer the horizon, where rays are longer.
uniform vec3 glow_axis;
// The light that comes in from the room. Without it, all that faces the visitors would be against the light.
uniform vec3 room_light;
// The steady current, and the top speed of the surge.
uniform vec3 current;
uniform float surge;

// The sky fills a cone about the vertical, Snell's window. This is the cosine of its half angle.
const float WINDOW_EDGE = sqrt(1.0 - 1.0 / (REFRACTIVE_INDEX * REFRACTIVE_INDEX));

// The share of each colour that gets down to a height.
vec3 down_to(float height_m) {
    return exp(-absorption_per_m * max(surface_m - height_m, 0.0) / to_sun.y);
}

// The colour of endless water. Light from above has been scattered fewer times than light from below, so it is
// brighter and less blue.
vec3 open_water(vec3 ray) {
    // The change is crowded toward the horizon, so that a wall 30 degrees high shows most of it.
    const float HORIZON = 0.42;
    const float LEVEL_BRIGHTNESS = 0.21 * WATER_GLOW, UP_GAIN = 0.8 * WATER_DEPTHS, SUNWARD_GAIN = 1.1;
    const float LEVEL_SCATTERINGS = 2.3, FEWER_UP = 0.75, FEWER_SUNWARD = 0.3;
    float up = ray.y * (1.0 + HORIZON) / (HORIZON + abs(ray.y)), sunward = lobe(ray, glow_axis);
    float scatterings = LEVEL_SCATTERINGS - FEWER_UP * up - FEWER_SUNWARD * sunward;
    return midwater_light * LEVEL_BRIGHTNESS * exp(log_albedo * scatterings + UP_GAIN * up + SUNWARD_GAIN * sunward);
}

// The pale glare in the distance under the sun, of light that has been scattered only once.
vec3 blaze(vec3 ray) {
    const float BRIGHTNESS = 1.15 * WATER_GLARE, SCATTERINGS = 0.6;
    float sunward = lobe(ray, glow_axis), band = smoothstep(0.02, 0.32, ray.y) * smoothstep(0.75, 0.3, ray.y);
    return sunlight * BRIGHTNESS * exp(SCATTERINGS * log_albedo) * squared(squared(sunward)) * sunward * band;
}

// The water between the eye and a point.
struct Haze {
    vec3 ray;
    float wet_m;
    // The share of the point's light that arrives, and the water's own glow on the way.
    vec3 through;
    vec3 glow;
};

Haze haze_to(vec3 point) {
    // Even what touches the glass is a little veiled, or it would look dry. Sand right under a floor needs more.
    const float LEAST_VEIL = 0.04, LEAST_VEIL_BELOW = 0.3;
    float distance_m = distance(point, eye);
    vec3 ray = (point - eye) / distance_m;
    float wet_m = max(distance_m - dry_m(ray), 0.0) + mix(LEAST_VEIL, LEAST_VEIL_BELOW, squared(min(ray.y, 0.0))) * visibility_m;
    // The far water thickens, which keeps the near water clear.
    const float THICKENING = 0.75;
    vec3 through = exp(-extinction_per_m * wet_m * (1.0 + THICKENING * (wet_m / visibility_m - 0.45)));
    float veil = 1.0 - through.g;
    return Haze(ray, wet_m, through, veil * (open_water(ray) + blaze(ray) * squared(veil) * veil));
}

// The light from all round on a matt surface: the sky's from above, the sand's from below and the water's from
// the sides. `daylight` is `down_to` its height, and `open` is how little of the sky is hidden.
vec3 ambient(vec3 normal, vec3 daylight, float open) {
    const float FROM_SKY = 0.16, FROM_SAND = 0.09, FROM_WATER = 1.05;
    float up = 0.5 + 0.5 * normal.y;
    vec3 water = midwater_light * exp(1.9 * log_albedo);
    return open * (skylight * daylight * (FROM_SKY * up * up + FROM_SAND * SAND_COLOUR * (1.0 - up)) + FROM_WATER * water * (0.35 + 0.65 * up));
}

// The room's light comes from over the visitor's head, and has crossed the same water as the ray.
vec3 to_lamp(Haze haze) {
    return normalize(1.1 * UP - haze.ray);
}

vec3 lamplight(Haze haze) {
    return room_light * haze.through;
}

#if !VERTEX
// For each of four stretches of water along the ray, how much sun it scatters toward the eye; and each one's colour.
uniform sampler2D shafts_layer;
uniform vec4 shafts_frame;
uniform mat4 shaft_colours;

vec3 shafts_before(float wet_m) {
    vec4 starts = vec4(0.0, SHAFT_ENDS.xyz), crossed = clamp((wet_m / visibility_m - starts) / (SHAFT_ENDS - starts), 0.0, 1.0);
    return (shaft_colours * (textureLod(shafts_layer, in_layer(shafts_frame), 0.0) * crossed)).rgb;
}

// A glint any brighter would outweigh the other samples in its pixel, and leave a jagged edge.
const float BRIGHTEST = 5.0;

// What the eye gets of the light that leaves a point.
vec3 seen_through(Haze haze, vec3 light) {
    return clamp(light * haze.through, 0.0, BRIGHTEST) + haze.glow + shafts_before(haze.wet_m);
}
#endif
