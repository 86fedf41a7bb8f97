// Motes and bubbles. Each is worked out from its number and the clock, so there is nothing to store.

const int VENTS = 4;
uniform int bubbles;
out vec3 spot;
out vec4 glint;

void main() {
    int number = gl_VertexID >> 2;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    float seed = float(number) * 8.0;
    vec3 chance = vec3(hash(seed), hash(seed + 1.0), hash(seed + 2.0)), at;
    float radius, strength, bubble = number < bubbles ? 1.0 : 0.0;
    if (number < bubbles) {
        // They leave each vent in bursts, wobble, spread and swell as they rise.
        float vent = float(number % VENTS);
        float risen = fract(cycle(62.0 + 3.0 * vent) + floor(chance.x * 4.0) * 0.25 + chance.y * 0.13);
        at = vec3(((vent + 0.5) / float(VENTS) - 0.5) * tank.x * 1.25, risen * high_water.w, -tank.z * (0.25 + 0.4 * hash(vent + 5.0)));
        at.xz += (chance.yz - 0.5) * (0.02 + 0.2 * risen) + 0.012 * vec2(swing(700.0, chance.z), swing(610.0, chance.y));
        radius = (0.002 + 0.009 * chance.z * chance.z * chance.z) * (0.8 + 0.5 * risen);
        strength = min(risen, 1.0 - risen) * 20.0;
    } else {
        vec3 drift = vec3(cycle(floor(current.x * 270.0 / tank.x + 0.5) + 1.0), -cycle(1.0 + floor(chance.x * 3.0)), 0.0);
        vec3 share = fract(chance + drift);
        at = vec3((share.x * 2.0 - 1.0) * tank.x, share.y * tank.y, -share.z * share.z * tank.z);
        at += 0.02 * vec3(swing(31.0, chance.y * 7.0), swing(23.0, chance.z * 7.0), 0.0);
        at.x += current.w * 1.43 * share.y * swing(60.0, -at.x / 11.0 - 0.25);
        float large = fract(chance.x * 97.0);
        radius = 0.0009 + 0.0022 * large * large * large * large;
        strength = min(min(share.y, 1.0 - share.y), min(share.x, 1.0 - share.x)) * 20.0;
        strength = min(strength, 1.0) * (0.4 + 0.25 * swing(90.0, chance.x * 13.0));
    }

    vec3 through, added, ray = at - eye.xyz;
    float distance = length(ray), drawn = max(radius, 1.2 * eye.w * distance);
    ray /= distance;
#if QUALITY > 0
    haze(ray, distance, through, added);
#else
    // Something this small does not repay the time that the haze takes to compile.
    through = vec3(1.0 / (1.0 - 0.2 * at.z * tank.w));
    added = vec3(0.0);
#endif
    vec3 across = normalize(cross(ray, vec3(1e-4, 1.0, 0.0)));
    spot = vec3(corner, bubble * clamp(radius / drawn * radius / (eye.w * distance) * 0.5 - 0.6, 0.0, 1.0));
    // At night the motes glow faintly by themselves.
    glint = vec4(for_screen(sun_at(at.y) * 1.3 + vec3(0.03, 0.2, 0.25) + added), min(strength, 1.0) * through.g * radius / drawn);
    gl_Position = projection * vec4(at + (across * corner.x + cross(across, ray) * corner.y) * drawn, 1.0);
}
