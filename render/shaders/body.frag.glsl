// The colour of paired fins and limbs, and how opaque they are.
uniform vec4 fins;
// At the centroid, or a sliver at the outline would sample far outside itself, and sparkle.
centroid in vec3 on_skin;
#if QUALITY > 0
in vec3 world;
centroid in vec3 facing;
in vec4 tinted;
#else
in Lighting lit;
#endif

void main() {
    vec4 paint = texture(skin, on_skin.xy);
    paint.rgb /= max(paint.a, 0.01);
    if (on_skin.z > 1.5) {
        float rays = on_skin.z < 2.5 ? (0.05 + 0.4 * (1.0 - fins.a)) * step(fins.a, 0.99) * wave(on_skin.y * 8.0) : 0.0;
        paint = vec4(fins.rgb * (1.0 - rays) * (on_skin.z < 2.5 ? 0.78 + 0.17 * on_skin.x : 1.0), mix(1.0, fins.a, min(on_skin.x * 2.0 + 1.0 - opacity, 1.0)));
        // A paired fin grows out of the skin with no edge.
        paint.a *= on_skin.z < 2.5 ? smoothstep(0.0, 0.3, on_skin.x) : 1.0;
        paint.a *= opacity < 1.0 ? 0.9 - 0.75 * on_skin.x : 1.0;
    }
#if QUALITY > 0
    // No two scales lie quite flat, which breaks up the highlights.
    vec2 scales = texture(patterns, on_skin.xy * vec2(3.1, 6.2 * half_height)).ba - 0.5;
    vec3 normal = normalize(facing) + (on_skin.z < 0.5 ? vec3(scales, 0.0) * 0.16 * opacity * min(length_m * 6.0, 1.0) : vec3(0.0));
    float thin = min(1.0 - paint.a, 1.0 - fins.a) * clamp(1.0 + 1.3 * normal.y, 0.0, 1.0);
    // Caustics that fell straight down would band a flank, so here they come finer and from the front.
    float net = caustics(vec3(2.1 * world.x, tank.y, 2.1 * (world.z - 1.2 * world.y)));
    float sunny = mix(1.0, min(net, 2.6), clamp(0.35 + 1.1 * normal.y, 0.0, 1.0)) * (0.55 + 0.7 * pools(world));
    Lighting lit = lighting(world, normal, on_skin.z > 0.5, thin, sunny, tinted);
#endif
    if (paint.a < 0.04) discard;
    vec3 colour = paint.rgb * paint.rgb * lit.light + lit.added;
    pixel = vec4(for_screen(colour), paint.a * (on_skin.z < 0.5 ? mix(opacity * opacity, 1.0, lit.edge * lit.edge) : 1.0));
}
