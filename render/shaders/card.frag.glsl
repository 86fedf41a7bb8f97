#if QUALITY > 0
in vec2 on_skin;
in vec3 black;
in vec4 white;

void main() {
    vec4 paint = texture(skin, on_skin);
    if (paint.a < 0.12) discard;
    vec3 colour = paint.rgb / paint.a;
    pixel = vec4(mix(black, white.rgb, colour * (0.35 + 0.65 * colour)), paint.a * white.a);
}
#else
noperspective in vec2 on_body;
flat in vec4 paint;

void main() {
    // A spindle, darker toward its back, which fades out just inside the triangle's edges.
    float girth = min(0.85 + 0.6 * on_body.x, 2.1 - 1.8 * on_body.x);
    pixel = vec4(paint.rgb * min(vec3(0.8, 0.85, 0.88) - vec3(0.42, 0.35, 0.29) * on_body.y, 1.05), paint.a * clamp((girth - abs(on_body.y)) * 2.2, 0.0, 1.0));
}
#endif
