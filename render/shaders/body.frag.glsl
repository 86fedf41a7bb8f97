// The colour of paired fins and limbs, and how opaque they are.
uniform vec4 fins;
in vec3 on_skin;
#if QUALITY > 0
in vec3 world;
in vec3 facing;
in vec4 tinted;
#else
in Lighting lit;
#endif

void main() {
    vec4 paint = texture(skin, on_skin.xy);
    paint.rgb /= max(paint.a, 0.01);
    if (on_skin.z > 1.5) {
        float rays = on_skin.z < 2.5 ? 0.6 * (1.0 - fins.a) * (ripple(vec3(on_skin.y * 8.0)).x - 0.5) : 0.0;
        paint = vec4(fins.rgb * (1.0 - rays), mix(1.0, fins.a, min(on_skin.x * 2.0 + 1.0 - opacity, 1.0)));
        paint.a *= opacity < 1.0 ? 0.75 - 0.55 * on_skin.x : 1.0;
    }
#if QUALITY > 0
    Lighting lit = lighting(world, facing, on_skin.z > 0.5, tinted);
#endif
    if (paint.a < 0.04) discard;
    vec3 colour = paint.rgb * paint.rgb * (lit.light + lit.backlit * (1.0 - paint.a * opacity)) + lit.added;
    pixel = vec4(for_screen(colour), paint.a * (on_skin.z < 0.5 ? mix(opacity * opacity, 1.0, lit.edge * lit.edge) : 1.0));
}
