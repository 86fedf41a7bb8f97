// Open water, and the surface seen from below.

in vec3 toward;

vec3 surface(vec3 point, vec3 ray) {
    vec4 swell = texture(patterns, point.xz * vec2(0.42, 0.22) + vec2(cycle(15.0), cycle(11.0)));
    vec2 slope = swell.ba - 0.5;
#if QUALITY > 0
    slope *= 0.65;
    slope += 0.7 * (texture(patterns, point.zx * vec2(0.55, 1.3) + slope * 0.12 - vec2(cycle(31.0), cycle(23.0)), -0.7).ab - 0.5);
#endif
    // Where a ripple tips toward the eye, the sky shows through. Elsewhere it mirrors the deep.
    float steepness = ray.y + 0.4 * dot(slope, ray.xz), sky = smoothstep(0.16, 0.42, steepness);
    float near = toward_sun(ray), glare = near * near;
    glare *= glare;
    vec3 mirror = (level_water.rgb + high_water.rgb * (0.3 + 3.0 * max(steepness, 0.0))) * (0.2 + near);
    vec3 light = mirror + sunlight.rgb * vec3(1.6, 1.0, 0.9) * (glare * glare * 0.7 + sky * sky * (0.25 + 14.0 * glare * glare));
#if QUALITY > 0
    // Rafts of fronds float over a forest, dark against it.
    float raft = texture(patterns, point.xz * vec2(0.11, 0.16)).g + 0.35 * texture(patterns, point.xz * vec2(0.5, 1.3) + slope * 0.03).g;
    float forest = high_water.w > tank.y ? 1.0 : 0.0;
    light = mix(light, sunlight.rgb * vec3(0.05, 0.04, 0.0) * near, forest * smoothstep(0.69, 0.72, raft - 0.1 * glare));
#endif
    return light;
}

void main() {
    vec3 through, added, ray = normalize(toward);
    float distance = min(max(high_water.w - eye.y, 0.2) / max(ray.y, 1e-4), 60.0 / tank.w);
    haze(ray, distance, through, added);
#if QUALITY == 0
    // Only the backdrop has them, so they end above the horizon.
    added += shafts(ray, 100.0) * clamp(ray.y * 7.0 + 0.6, 0.0, 1.0);
#endif
    pixel = opaque(surface(eye.xyz + ray * distance, ray) * through + added);
}
