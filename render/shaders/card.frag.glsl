in vec2 on_skin;
in vec4 light;
in vec3 added;

void main() {
    vec4 paint = texture(skin, on_skin);
    if (paint.a < 0.12) discard;
    vec3 colour = paint.rgb / paint.a;
    pixel = vec4(for_screen(colour * colour * light.rgb + added), paint.a * light.a);
}
