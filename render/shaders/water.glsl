// What every shader shares: the view, the clock, the light, and the water between the eye and a point.
// Colours are linear light until `for_screen`.

const float TAU = 6.2831853;
// Toward the sun, as its light travels under water.
const vec3 SUN = vec3(-0.30, 0.915, -0.27);

uniform mat4 projection;
// w: the width of a pixel at a distance of one metre.
uniform vec4 eye;
// Half the width, the height and the depth. w: how much of the water's haze is in a metre.
uniform vec4 tank;
// The steady current. w: the surge.
uniform vec4 current;
// The sun's colour. w: the share of a long period that has passed. Every motion repeats a whole
// number of times in that period, so nothing jumps when it wraps.
uniform vec4 sunlight;
// Open water looking level, up and down. The first's w is the strength of the light shafts, and the
// second's the height of the surface.
uniform vec4 level_water;
uniform vec4 high_water;
uniform vec4 low_water;

// Red: caustics. Green: noise. Blue and alpha: the slope of ripples. All tile.
uniform sampler2D patterns;

// From 0 to 1, `times` times in the long period, which is 540 s.
float cycle(float times) {
    return fract(times * sunlight.w);
}

// From 1 to -1 and back in a turn, much like a cosine, but far cheaper to compile and run in software.
float wave(float turns) {
    float t = abs(fract(turns) * 2.0 - 1.0);
    return t * t * (6.0 - 4.0 * t) - 1.0;
}

float swing(float times, float turns) {
    return wave(cycle(times) + turns - 0.25);
}

float hash(float seed) {
    uint bits = uint(seed) * 747796405u + 2891336453u;
    bits = ((bits >> ((bits >> 28u) + 4u)) ^ bits) * 277803737u;
    return float((bits >> 22u ^ bits) >> 8u) / 16777216.0;
}

// Three such waves, each from 1 to 0 and back.
vec3 ripple(vec3 turns) {
    vec3 t = abs(fract(turns) * 2.0 - 1.0);
    return t * t * (3.0 - 2.0 * t);
}

// From 0 to 1, as a ray nears the brightest part of the water.
float toward_sun(vec3 ray) {
    float near = max(dot(ray, vec3(-0.12, 0.4, -0.909)), 0.0);
    near *= near;
    return near * near;
}

vec3 open_water(vec3 ray) {
    float up = clamp(ray.y * 1.75 + 0.46, 0.0, 1.3), near = toward_sun(ray), halo = near * near;
    halo *= halo;
    vec3 colour = mix(low_water.rgb, level_water.rgb, min(up * 2.0, 1.0)) + high_water.rgb * up * up * up * (0.25 + near);
    return colour * (0.26 + 1.0 * near) + sunlight.rgb * vec3(0.36, 0.55, 0.4) * halo * halo * halo;
}

// The sun's shafts, in three sheets of water, as far as `behind` metres behind the glass. They fan
// out from a point above the view, and fade as they go down.
vec3 shafts(vec3 ray, float behind) {
    vec2 from_sun = ray.xy / max(-ray.z, 0.05) - vec2(-0.17, 0.85);
    float across = from_sun.x / max(-from_sun.y, 0.1);
    vec3 broad = ripple(across * vec3(2.3, 3.1, 4.3) + vec3(cycle(7.0) + 0.3, 0.7 - cycle(9.0), cycle(5.0)));
    vec3 beams = (0.25 + 0.75 * broad) * ripple(across * vec3(5.9, 8.3, 11.3) + vec3(-cycle(23.0), cycle(31.0), -cycle(19.0)));
    beams *= 0.55 + 0.6 * ripple(across * vec3(21.7, 29.3, 37.1) + vec3(cycle(83.0), -cycle(101.0), cycle(71.0)));
#if QUALITY > 0
    beams *= 0.85 + 0.3 * ripple(across * vec3(53.0, 67.0, 79.0) - vec3(cycle(157.0), -cycle(173.0), cycle(131.0)));
#endif
    vec3 fade = clamp((from_sun.y + vec3(1.2, 1.1, 1.0)) * vec3(1.5, 1.9, 2.3), 0.0, 1.0);
    vec3 crossed = clamp((behind * tank.w - vec3(0.7, 2.2, 4.2)) * 0.7, 0.0, 1.0);
    float light = dot(beams * (0.3 + beams) * fade * fade * crossed, vec3(0.55, 0.7, 0.7)) / (1.0 + 7.0 * across * across);
    return light * level_water.w * sunlight.rgb * vec3(0.38, 0.9, 0.85);
}

// What the water does to light from `distance` metres along a ray: how much gets through, and what is added.
void haze(vec3 ray, float distance, out vec3 through, out vec3 added) {
    // Even what touches the glass is a little veiled, or it would look pasted on.
    float wet = max(distance - eye.z / max(-ray.z, 0.05), 0.0) * tank.w + 0.25;
    through = exp2(-wet * vec3(0.3, 0.14, 0.15) - wet * wet * 0.014);
    added = open_water(ray) * (1.0 - through.g);
#if QUALITY > 0
    added += shafts(ray, -eye.z - ray.z * distance);
#endif
}

// The sun's light as it arrives at a height, having lost its red on the way.
vec3 sun_at(float height) {
    return sunlight.rgb * mix(vec3(0.56, 0.72, 0.68), vec3(1.0), clamp(height / tank.y, 0.0, 1.0));
}

// The glow of the water all round, on a surface that faces this way.
vec3 ambient(vec3 normal) {
    float up = 0.5 + 0.5 * normal.y;
    return level_water.rgb * 0.8 + (high_water.rgb * 0.5 + sunlight.rgb * 0.07) * (0.12 + up * up);
}

vec2 under_sun(vec3 point) {
    return point.xz + SUN.xz / SUN.y * (tank.y - point.y);
}

// The canopy lets the sun through in drifting pools. From 0 to 1.
float pools(vec3 point) {
    vec2 at = under_sun(point);
    vec3 waves = ripple(vec3(dot(at, vec2(0.19, 0.09)) + 0.2, dot(at, vec2(0.47, -0.39)) + cycle(7.0), dot(at, vec2(0.23, 0.71)) - cycle(5.0)));
    float open = (0.25 + 0.75 * waves.x) * (0.3 + 0.7 * waves.y) * (0.45 + 0.55 * waves.z);
#if QUALITY > 0
    vec3 leaves = ripple(vec3(dot(at, vec2(1.7, 1.1)), dot(at, vec2(-1.3, 1.9)), dot(at, vec2(2.9, -0.7))) + waves.yzx * 0.7 + 0.12 * swing(60.0, 0.0));
    open *= 0.5 + dot(leaves, vec3(0.33));
#endif
    return smoothstep(0.05, 0.6, open);
}

// A soft shoulder for the highlights, then the screen's gamma.
vec3 for_screen(vec3 colour) {
    vec3 root = sqrt(colour * (1.0 + colour * 0.06) / (0.5 + colour));
    return root * (0.68 + root * (0.62 - 0.27 * root));
}
