// Open water, and the surface seen from below.

in vec3 toward;

vec3 surface(vec3 point, vec3 ray) {
    vec2 slope = 0.6 * (texture(patterns, point.xz * vec2(0.41, 0.2) + vec2(cycle(19.0), cycle(13.0))).ba - 0.5);
    slope += 0.8 * (texture(patterns, point.zx * vec2(0.61, 1.17) + slope * 0.12 - vec2(cycle(37.0), cycle(29.0))).ab - 0.5);
#if QUALITY > 0
    slope += 0.55 * (texture(patterns, point.xz * vec2(3.1, 1.5) + slope * 0.3 + vec2(cycle(97.0), -cycle(71.0))).ba - 0.5);
#endif
    // Where a ripple tips toward the eye, the sky shows through. Elsewhere it mirrors the deep.
    float steepness = ray.y + 0.4 * dot(slope, ray.xz);
    float sky = smoothstep(0.2, 0.46, steepness);
    float near_sun = max(dot(normalize(ray.xz), vec2(-0.25, -0.968)), 0.0);
    near_sun *= near_sun;
    near_sun *= near_sun;
    float glare = near_sun * near_sun * near_sun * near_sun;
    vec3 mirror = (level_water.rgb * 1.2 + high_water.rgb * (0.12 + 2.0 * max(steepness, 0.0))) * (0.28 + 0.8 * near_sun);
    vec3 glow = vec3(0.45, 0.85, 0.85) * glare * glare * ray.y * ray.y * 7.0;
    return mirror + sunlight.rgb * (glow + vec3(0.6, 0.92, 1.0) * sky * sky * (0.03 + 0.2 * near_sun + 6.0 * glare * glare));
}

void main() {
    vec3 through, added, ray = normalize(toward);
    float distance = min(max(tank.y - eye.y, 0.2) / max(ray.y, 1e-4), 60.0 / tank.w);
    haze(ray, distance, through, added);
    pixel = opaque(surface(eye.xyz + ray * distance, ray) * through + added);
}
