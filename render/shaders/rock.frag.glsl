void main() {
    vec3 normal = normalize(facing);
    vec2 at = world.xy + world.z * vec2(0.3, -0.8) + normal.xz * 0.05;
    vec4 coarse = texture(patterns, at * 1.1);
#if QUALITY > 0
    vec4 fine = texture(patterns, at * 4.3);
#else
    vec4 fine = coarse;
#endif
    normal = normalize(normal + vec3(fine.g - 0.5, coarse.g + fine.b - 1.0, 0.0) * (0.3 + 1.3 * wear.y));
    // The caustics' pattern does for cracks.
    float grain = smoothstep(0.2, 0.8, fine.g) * (1.0 - wear.y * smoothstep(0.15, 0.6, coarse.r));
    vec3 albedo = mix(vec3(0.42, 0.41, 0.38), vec3(0.24, 0.2, 0.17), wear.y) * (0.35 + 1.1 * grain);
    // Pink coralline crusts on the sides, and olive turf on top.
    float growth = coarse.g + 0.8 * (fine.g - 0.5);
    albedo = mix(albedo, vec3(0.5, 0.17, 0.17) * (0.4 + grain), smoothstep(0.6, 0.66, growth) * wear.y * 0.8);
    albedo = mix(albedo, vec3(0.17, 0.17, 0.04) * (0.4 + grain), smoothstep(0.42, 0.3, growth - 0.12 * normal.y) * wear.y * 0.85);
    pixel = lit(albedo, normal, shade().r, wear.x * clamp(0.3 + world.y * 5.0, 0.3, 1.0));
}
