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
// Open water looking level, up and down. The first's w is the strength of the light shafts.
uniform vec4 level_water;
uniform vec4 high_water;
uniform vec4 low_water;

// Red: caustics. Green: noise. Blue and alpha: the slope of ripples. All tile.
uniform sampler2D patterns;

// From 0 to 1, `times` times in the long period, which is 540 s.
float cycle(float times) {
    return fract(times * sunlight.w);
}

float swing(float times, float turns) {
    return sin(TAU * (cycle(times) + turns));
}

float hash(float seed) {
    uint bits = uint(seed) * 747796405u + 2891336453u;
    bits = ((bits >> ((bits >> 28u) + 4u)) ^ bits) * 277803737u;
    return float((bits >> 22u ^ bits) >> 8u) / 16777216.0;
}

// A smooth wave from 0 to 1 and back. It is much cheaper than a sine in software.
vec3 ripple(vec3 turns) {
    vec3 t = abs(fract(turns) * 2.0 - 1.0);
    return t * t * (3.0 - 2.0 * t);
}

vec3 open_water(vec3 ray) {
    float up = clamp(ray.y * 1.9 + 0.22, 0.0, 1.6), down = clamp(-ray.y * 2.6 + 0.1, 0.0, 1.0);
    float toward_sun = max(dot(ray, vec3(-0.22, 0.45, -0.865)), 0.0);
    toward_sun *= toward_sun;
    vec3 colour = mix(level_water.rgb, low_water.rgb, down * (2.0 - down)) + high_water.rgb * up * up;
    toward_sun *= toward_sun;
    float halo = toward_sun * toward_sun;
    halo *= halo;
    halo *= halo;
    return colour * (0.33 + 0.95 * toward_sun) + sunlight.rgb * vec3(0.22, 0.55, 0.55) * halo * halo;
}

// The light in one upright sheet of water, `behind` metres behind the glass, where a ray crosses it.
float shaft_sheet(vec3 ray, float behind, float scale) {
    vec2 at = eye.xy + ray.xy * ((eye.z + behind) / max(-ray.z, 0.05));
    float depth = max(tank.y - at.y, 0.0);
    // The shafts fan out a little from under the sun.
    float across = (at.x + 1.0 + depth * SUN.x * 0.5) / (1.0 + 0.2 * depth) * scale + behind;
    vec3 waves = ripple(across * vec3(0.57, 1.63, 4.3) + vec3(cycle(11.0), -cycle(37.0), cycle(83.0)));
    float beam = waves.x * (0.3 + 0.7 * waves.y) * (0.55 + 0.45 * waves.z);
    float fade = max(1.0 - depth / (tank.y * 1.25), 0.0);
    float from_sun = (at.x + 1.0 - 0.3 * depth) / tank.x;
    return beam * beam * fade * (0.25 + 0.75 * fade) * fade * (1.7 / (1.0 + 5.0 * from_sun * from_sun)) * clamp((tank.y - at.y) * 1.2 + 0.7, 0.0, 1.0);
}

// What the water does to light from `distance` metres along a ray: how much gets through, and what is added.
void haze(vec3 ray, float distance, out vec3 through, out vec3 added) {
    float wet = max(distance - eye.z / max(-ray.z, 0.05), 0.0) * tank.w;
    through = exp2(-wet * vec3(0.42, 0.19, 0.17) - wet * wet * 0.038);
    float behind = -eye.z - ray.z * distance;
    float shafts = shaft_sheet(ray, 1.5, 1.0) * clamp(behind - 1.0, 0.0, 1.0);
#if QUALITY > 0
    shafts += shaft_sheet(ray, 0.6, 0.8) * clamp(behind - 0.1, 0.0, 1.0) * 0.45;
    shafts += shaft_sheet(ray, 3.0, 1.2) * clamp(behind - 2.5, 0.0, 1.0) * 0.7;
#else
    shafts *= 1.4;
#endif
    added = open_water(ray) * (1.0 - through.g) + shafts * level_water.w * sunlight.rgb * vec3(0.3, 0.95, 1.0) * 1.15;
}

vec3 through_water(vec3 colour, vec3 point) {
    vec3 through, added, ray = point - eye.xyz;
    float distance = length(ray);
    haze(ray / distance, distance, through, added);
    return colour * through + added;
}

// The sun's light as it arrives at a height, having lost its red on the way.
vec3 sun_at(float height) {
    return sunlight.rgb * mix(vec3(0.62, 0.8, 0.8), vec3(1.0), clamp(height / tank.y, 0.0, 1.0));
}

// The glow of the water all round, on a surface that faces this way.
vec3 ambient(vec3 normal) {
    return level_water.rgb * 0.9 + high_water.rgb * (0.3 + 0.27 * normal.y) + sunlight.rgb * 0.07;
}

vec2 under_sun(vec3 point) {
    return point.xz + SUN.xz / SUN.y * (tank.y - point.y);
}

// About 1 on average.
float caustics(vec3 point) {
    vec2 at = under_sun(point) * 0.52;
#if QUALITY > 0
    at += 0.012 * vec2(swing(131.0, at.y * 2.3), swing(149.0, at.x * 2.1));
#endif
    float one = texture(patterns, at + vec2(cycle(17.0), cycle(11.0))).r;
    float other = texture(patterns, at.yx * 0.83 - vec2(cycle(13.0), cycle(19.0))).r;
    return 0.5 + 0.6 * (one + other) + 5.5 * one * other;
}

// A soft shoulder for the highlights, then the screen's gamma.
vec3 for_screen(vec3 colour) {
    vec3 root = sqrt(colour * (1.0 + colour * 0.1) / (0.62 + colour));
    return root * (0.86 + 0.19 * root);
}
