in vec2 on_skin;
in vec3 black;
in vec4 white;

void main() {
    vec4 paint = texture(skin, on_skin);
    if (paint.a < 0.12) discard;
    vec3 colour = paint.rgb / paint.a;
    pixel = vec4(mix(black, white.rgb, colour * (0.35 + 0.65 * colour)), paint.a * white.a);
}
