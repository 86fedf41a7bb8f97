// What fragment shaders share.

out vec4 pixel;

// With a grain of under one step in 255, which hides the steps in a slow gradient.
vec4 opaque(vec3 colour) {
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(for_screen(colour) + grain / 255.0, 1.0);
}
