void main() {
    vec3 normal = normalize(facing);
    vec2 at = world.xy + world.z * vec2(0.35, -0.7);
    vec4 coarse = texture(patterns, at * 0.8);
#if QUALITY > 0
    vec4 fine = texture(patterns, at * 3.7);
#else
    vec4 fine = coarse;
#endif
    normal = normalize(normal + vec3(fine.ba + coarse.ab - 1.0, 0.0) * (0.15 + 0.6 * wear.y));
    vec3 albedo = mix(vec3(0.42, 0.41, 0.38), vec3(0.17, 0.155, 0.15), wear.y) * (0.3 + 1.4 * fine.g);
    // Pink coralline crusts on the sides, and green turf on top.
    float growth = coarse.g + 0.5 * (fine.g - 0.5);
    albedo = mix(albedo, vec3(0.5, 0.15, 0.22) * (0.4 + fine.g), smoothstep(0.55, 0.62, growth) * wear.y * 0.8);
    albedo = mix(albedo, vec3(0.2, 0.25, 0.05) * (0.4 + fine.g), smoothstep(0.47, 0.36, growth - 0.12 * normal.y + 0.06) * wear.y);
    pixel = lit(albedo, normal, shade().r, wear.x * clamp(0.45 + world.y * 4.0, 0.45, 1.0));
}
