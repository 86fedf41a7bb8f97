// Where in its square this is, and how far it is large enough to show as a bubble.
in vec3 spot;
in vec4 glint;

void main() {
    float out_from_middle = dot(spot.xy, spot.xy), disc = clamp(1.0 - out_from_middle, 0.0, 1.0);
    float rim = clamp(disc * 5.0, 0.0, 1.0) * (0.12 + out_from_middle * (0.75 + 0.45 * spot.y));
    pixel = vec4(glint.rgb, glint.a * mix(disc, rim, spot.z));
}
