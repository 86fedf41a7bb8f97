void main() {
    float patches = texture(patterns, world.xz * 0.21).g;
    float turns = world.z * 5.5 + world.x * 1.7 + patches * 7.0;
    // The ripples flatten out before they get too fine for the pixels.
    float crest = (ripple(vec3(turns)).x - 0.5) * clamp(1.0 - 2.2 * fwidth(turns), 0.0, 1.0);
    vec3 albedo = vec3(0.56, 0.49, 0.34) * (0.7 + 0.6 * patches);
#if QUALITY > 0
    albedo *= 0.75 + 0.5 * texture(patterns, world.xz * 5.3).g;
#endif
    vec2 shaded = shade();
    pixel = lit(albedo, normalize(normalize(facing) + vec3(0.2, 0.0, 0.8) * crest), shaded.r, (1.0 - 0.85 * shaded.g) * (1.0 + 0.4 * crest));
}
