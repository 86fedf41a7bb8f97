// From linear light to a screen's values. Low quality has no pass for it, so its shaders end with this.

vec3 tone_map(vec3 light) {
    // The light that comes out at half the screen's brightness, and the light that comes out white.
    const float HALF_BRIGHT = 0.5, WHITE = 9.0;
    // A bright colour spills into the other two, as it does on film.
    const float SPILL = 0.06;
    light += SPILL * max(max(light.r, max(light.g, light.b)) - HALF_BRIGHT, 0.0);
    vec3 root = sqrt(light * (1.0 + light * HALF_BRIGHT / WHITE) / (HALF_BRIGHT + light));
    // A screen's gamma with a deeper toe, as a cubic in the root, which is cheap in software.
    return root * (0.54 + root * (0.92 - 0.46 * root));
}

// About the light from which `tone_map` makes a colour.
vec3 before_tone_map(vec3 colour) {
    vec3 root = colour;
    for (int step = 0; step < 2; step++) {
        root -= (root * (0.54 + root * (0.92 - 0.46 * root)) - colour) / (0.54 + root * (1.84 - 1.38 * root));
    }
    return 0.5 * root * root / (1.0 - 0.9 * root * root);
}

#if !VERTEX
// A grain of under one step in 255, which hides the steps in a slow gradient. The factors are irrational.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

#if LOW
// The shafts, added to a colour that is already tone mapped.
vec4 with_shafts(vec3 colour, float wet_m) {
    const float TONE_SLOPE = 1.3;
    // Tone mapping would lift the weakest colour most.
    const vec3 PALING = vec3(0.2, 0.0, 0.0);
    vec3 shafts = shafts_before(wet_m);
    return vec4(colour + (1.0 - colour) * TONE_SLOPE * (shafts + PALING * shafts.g), 1.0);
}
#endif
#endif
