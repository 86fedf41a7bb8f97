// What fragment shaders share.

out vec4 pixel;

// With a grain of under one step in 255, which hides the steps in a slow gradient.
vec4 opaque(vec3 colour) {
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(for_screen(colour) + grain / 255.0, 1.0);
}

// About 1 on average.
float caustics(vec3 point) {
    vec2 at = under_sun(point) * 0.8;
    at += 0.018 * vec2(swing(131.0, at.y * 2.3), swing(149.0, at.x * 2.1));
    float one = texture(patterns, at + vec2(cycle(23.0), cycle(15.0)), 1.0).r;
    float other = texture(patterns, at.yx * 0.71 - vec2(cycle(17.0), cycle(25.0)), 1.0).r;
    return 0.64 + 0.55 * (one + other) + 3.8 * one * other;
}
