// Open water, and the surface seen from below.

in vec3 toward;

vec3 surface(vec3 point, vec3 ray) {
    vec2 slope = texture(patterns, point.xz * vec2(0.17, 0.24) + vec2(cycle(13.0), cycle(17.0))).ba - 0.5;
#if QUALITY > 0
    slope += 0.7 * (texture(patterns, point.zx * vec2(0.47, 0.37) - vec2(cycle(31.0), cycle(23.0))).ab - 0.5);
#else
    slope += 0.3 * (ripple(point.xzx * vec3(0.9, 1.3, 0.0) + slope.yxx * 2.0 + cycle(140.0)).xy - 0.5);
#endif
    // Where a ripple tips toward the eye, the sky shows through. Elsewhere it mirrors the deep.
    float steepness = ray.y + 0.55 * dot(slope, ray.xz);
    float sky = smoothstep(0.17, 0.5, steepness);
    float near_sun = max(dot(normalize(ray.xz), vec2(-0.25, -0.968)), 0.0);
    near_sun *= near_sun;
    near_sun *= near_sun;
    vec3 mirror = level_water.rgb * 1.2 + high_water.rgb * (0.25 + 1.6 * max(steepness, 0.0));
    return mirror * (0.5 + 0.7 * near_sun) + sunlight.rgb * vec3(0.7, 0.95, 1.0) * sky * sky * (0.25 + 2.4 * near_sun * near_sun);
}

void main() {
    vec3 through, added, ray = normalize(toward);
    float distance = min(max(tank.y - eye.y, 0.2) / max(ray.y, 1e-4), 60.0 / tank.w);
    haze(ray, distance, through, added);
    pixel = opaque(surface(eye.xyz + ray * distance, ray) * through + added);
}
