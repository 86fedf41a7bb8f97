// The colour of paired fins and limbs, and how opaque they and the trunk are.
uniform vec4 fins;
uniform float opacity;
in vec3 world;
in vec3 facing;
in vec3 on_skin;
in vec4 tinted;
in vec3 through;
in vec3 added;

void main() {
    vec4 paint = texture(skin, on_skin.xy);
    paint.rgb /= max(paint.a, 0.01);
    if (on_skin.z > 1.5) {
        float rays = on_skin.z < 2.5 ? 0.3 * (1.0 - fins.a) * sin(on_skin.y * 50.0) : 0.0;
        paint = vec4(fins.rgb * (1.0 - rays), mix(1.0, fins.a, min(on_skin.x * 2.0 + 1.0 - opacity, 1.0)));
        paint.a *= opacity < 1.0 ? 0.75 - 0.55 * on_skin.x : 1.0;
    }
    if (paint.a < 0.04) discard;

    vec3 ray = normalize(world - eye.xyz), normal = normalize(facing);
    float head_on = dot(normal, ray);
    normal = head_on > 0.0 && on_skin.z > 0.5 || head_on > 0.3 ? -normal : normal;
#if QUALITY > 0
    float sunny = caustics(world);
#else
    float sunny = 1.0;
#endif
    vec3 light = light_on(world, normal, ray, sunny, tinted.a);
    // Whatever is thin lets the sun through, and shows most where the eye looks along it.
    float edge = 1.0 - abs(head_on), clear = 1.0 - opacity;
    light += sun_at(world.y) * (1.0 - paint.a * opacity) * (0.5 * tinted.a + (0.5 + 3.0 * edge) * clear) + clear * 0.35;
    vec3 colour = paint.rgb * paint.rgb * tinted.rgb * light + high_water.rgb * edge * edge * edge * 0.3 * tinted.a * max(normal.y + 0.4, 0.0);
    float alpha = paint.a * (on_skin.z < 0.5 ? mix(opacity * opacity, 1.0, edge * edge) : 1.0);
    pixel = vec4(tinted.a < 0.0 ? tinted.rgb * (0.7 + 0.3 * normal.y) : for_screen(colour * through + added), alpha);
}
