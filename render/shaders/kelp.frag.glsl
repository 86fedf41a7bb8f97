in vec3 world;
// How far along a blade and across it, how thin this blade is, and how red.
in vec4 blade;
in vec3 through;
in vec3 added;

void main() {
    float height = clamp(world.y / tank.y, 0.0, 1.0), leaf = clamp(blade.x * 8.0, 0.0, 1.0);
    float thin = (0.1 + 1.1 * blade.z * blade.z) * (0.5 + 0.3 * blade.y * blade.y + 0.5 * blade.x);
#if QUALITY > 0
    // The wrinkles of a blade, and the dappling of the light that falls on it.
    thin *= 0.88 + 0.2 * ripple(vec3(blade.y * 2.0 + 0.15 * sin(blade.x * 17.0 + blade.z * 9.0))).x;
    thin *= 0.55 + 0.45 * caustics(world);
#endif
    // The sun is behind the forest, so most of what the eye gets has come through the blades.
    vec3 glow = vec3(0.95, 0.55, 0.012) * sun_at(world.y) * thin * (0.1 + 0.9 * height * height + 0.25 * height) * leaf;
    vec3 colour = vec3(0.1, 0.09, 0.008) * (ambient(vec3(0.0)) + sunlight.rgb * 0.12) + glow * 0.75;
    colour = mix(colour, vec3(0.3, 0.035, 0.06) * sun_at(world.y) * (0.08 + thin * blade.x), blade.w);
    // Far plants are dark shapes against the light.
    pixel = opaque(colour * through * through.g + added * (0.72 + 0.28 * (1.0 - through.g)));
}
