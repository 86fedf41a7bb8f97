// What a creature's mesh and its card share, so that one can take the other's place unseen.

uniform float length_m;
uniform float half_height;
uniform float shine;
uniform sampler2D skin;

// Waves of rolling run through a school of small silver fish, and each flashes as one passes. This is
// how much higher its flank then mirrors.
float glitter(vec3 at) {
    vec3 bends = ripple(at.yzx * vec3(0.9, 0.5, 0.43) + cycle(31.0));
    float front = wave(dot(at, vec3(0.62, 0.6, 0.25)) + cycle(170.0) + 0.4 * bends.x + 0.3 * bends.y);
    float rolled = smoothstep(-0.5, 0.9, front) * (0.55 + 0.45 * bends.z);
    return length_m < 0.15 ? shine * shine * (rolled * 0.82 - 0.02) : 0.0;
}

// Forward, up and right, for a heading and a roll.
mat3 axes_of(vec3 heading, float roll) {
    vec3 right = normalize(cross(heading, vec3(1e-4, 1.0, 0.0))), up = cross(right, heading);
    roll /= TAU;
    vec2 turn = normalize(vec2(wave(roll), wave(roll - 0.25)));
    return mat3(heading, up * turn.x + right * turn.y, right * turn.x - up * turn.y);
}

// The light that multiplies a skin's colour. `sunny` is the caustics there, `open` the share of the
// light that gets past the creatures above, and `silver` how much of a mirror this part is.
vec3 light_on(vec3 point, vec3 normal, vec3 ray, float sunny, float open, float silver) {
    vec3 sun = sun_at(point.y), shaded = sun * (0.1 + 0.9 * open);
    // The light comes a little from the front, or nothing that faces the glass would show its colours.
    float key = max(dot(normal, vec3(-0.27, 0.88, 0.39)) * 0.85 + 0.15, 0.0);
    vec3 matt = ambient(normal) * (0.85 + 0.3 * normal.y) + shaded * vec3(1.2, 1.45, 1.5) * (key * (0.25 + 0.75 * key) * sunny * (0.6 + 0.7 * sunny) + 0.025);
    // The sand lights a belly, and the gallery a flank, whose reds the water would otherwise take.
    matt += sun * (vec3(0.03, 0.08, 0.1) * max(0.25 - normal.y, 0.0) + vec3(0.17, 0.05, 0.02) * max(normal.z * (0.6 + normal.y), 0.0) * min(length_m * 5.0, 0.4 / length_m));

    // A silver flank mirrors dark water until it tips toward the bright surface, and then it flashes.
    vec3 mirrored = reflect(ray, normal);
    mirrored.y += glitter(point);
    float sky = clamp(mirrored.y * 1.1 + 0.2, 0.0, 1.0), before = max(mirrored.z, 0.0);
    float flash = smoothstep(0.25, 0.85, mirrored.y) * (0.45 + 0.9 * before);
    vec3 mirror = level_water.rgb * 0.9 + high_water.rgb * open * 0.6 * sky + shaded * (0.125 + 0.7 * sky * before);
    // The flash is no brighter near the surface, where it would burn a fish's dark back white.
    mirror += sun_at(min(point.y, 0.5 * tank.y)) * (0.3 + 0.62 * open) * flash * flash * vec3(1.2, 1.0, 1.1) * (1.1 + 1.8 * sunny);
    // A large fish, whose flank would flash all day, is duller.
    mirror *= clamp(1.25 - 2.8 * length_m, 0.33, 1.0);
    return mix(matt * (0.55 + 0.45 * open), mirror + matt * 0.1, silver * silver);
}
