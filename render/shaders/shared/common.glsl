// What every shader has: the clock, chance, and the wrap.
//
// One file holds both stages of a program. VERTEX is 1 in the first, and a `varying` passes from it to the second.

#if VERTEX
#define varying out
#else
#define varying in
layout(location = 0) out vec4 pixel;
#endif

#define LOW (QUALITY == 0)

const float TAU = 6.2831853;
const vec3 UP = vec3(0.0, 1.0, 0.0);

// The share of CLOCK_PERIOD_S that has passed. Every motion repeats a whole number of times in that period, so
// nothing jumps when it wraps.
uniform float clock;
// The tank's width if it wraps, and otherwise 0.
uniform float period_m;
// Red: broad noise. Green: finer noise. Blue and alpha: the slope of a wrinkled sheet. All tile.
uniform sampler2D noise_map;

// From 0 to 1, about once in `seconds`.
float cycle(float seconds) {
    return fract(round(CLOCK_PERIOD_S / seconds) * clock);
}

// From 1 to -1 and back in a turn, much like a cosine, but far cheaper to compile and run in software.
float wave(float turns) {
    float t = abs(fract(turns) * 2.0 - 1.0);
    return t * t * (6.0 - 4.0 * t) - 1.0;
}

// A sine wave in time, `turns` ahead.
float swing(float seconds, float turns) {
    return wave(cycle(seconds) + turns - 0.25);
}

// Three numbers from 0 to 1 that look random. The multipliers are odd, with well-mixed bits.
vec3 chances(uint seed) {
    seed = (seed ^ seed >> 15u) * 0x2c1b3c6du + 0x9e3779b9u;
    seed = (seed ^ seed >> 13u) * 0x297a2d39u;
    return vec3(ivec3((seed ^ seed >> 16u) * uvec3(0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu) >> 8u)) / 16777216.0;
}

vec3 chances(ivec3 cell) {
    return chances(uint(cell.x + 1619 * cell.y + 786433 * cell.z));
}

// A place in a texture that repeats about every `tile_m`, and a whole number of times round a tank that wraps.
vec2 tiled(vec2 at, float tile_m) {
    return at / vec2(period_m > 0.0 ? period_m / max(round(period_m / tile_m), 1.0) : tile_m, tile_m);
}

float saturated(float value) {
    return clamp(value, 0.0, 1.0);
}

float squared(float value) {
    return value * value;
}

// A texture, blurred by reading it this many texels to each side.
vec4 softened(sampler2D sharp, vec2 at, float texels) {
    vec2 reach = texels / vec2(textureSize(sharp, 0)), other = vec2(reach.x, -reach.y);
    return 0.25 * (textureLod(sharp, at + reach, 0.0) + textureLod(sharp, at - reach, 0.0)
        + textureLod(sharp, at + other, 0.0) + textureLod(sharp, at - other, 0.0));
}

// A highlight: 1 where two directions agree, and about 0.06 at 45 degrees.
float lobe(vec3 a, vec3 b) {
    return squared(squared(squared(max(dot(a, b), 0.0))));
}
