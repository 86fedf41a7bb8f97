// What a creature's mesh and its card share, so that one can take the other's place unseen.

uniform float length_m;
uniform float half_height;
uniform float shine;
uniform sampler2D skin;

// Waves of rolling run through a school of small silver fish, and each flashes as one passes.
float glitter(vec3 at) {
    vec3 bends = ripple(at.yzx * vec3(0.9, 0.5, 0.43) + cycle(31.0));
    vec3 waves = ripple(vec3(dot(at, vec3(0.62, 0.45, 0.3)) + cycle(170.0), dot(at, vec3(-0.37, 0.6, 0.41)) + cycle(113.0), 0.0) + bends * 0.35);
    return length_m < 0.15 ? shine * shine * (waves.x * waves.y - 0.17) * 0.72 : 0.0;
}

// Forward, up and right, for a heading and a roll.
mat3 axes_of(vec3 at, vec3 heading, float roll) {
    vec3 right = normalize(cross(heading, vec3(1e-4, 1.0, 0.0))), up = cross(right, heading);
    roll = (roll - glitter(at) * right.z) / TAU;
    vec2 turn = normalize(vec2(wave(roll), wave(roll - 0.25)));
    return mat3(heading, up * turn.x + right * turn.y, right * turn.x - up * turn.y);
}

// The light that multiplies a skin's colour. `sunny` is the caustics there, and `open` the share of the
// light that gets past the creatures above.
vec3 light_on(vec3 point, vec3 normal, vec3 ray, float sunny, float open) {
    vec3 sun = sun_at(point.y) * (0.1 + 0.9 * open);
    // The light comes a little from the front, or nothing that faces the glass would show its colours.
    float key = max(dot(normal, vec3(-0.27, 0.88, 0.39)) * 0.85 + 0.15, 0.0);
    vec3 matt = ambient(normal) * (0.8 + 0.3 * normal.y) + sun * (key * (0.25 + 0.75 * key) * sunny * 1.5 + 0.035);

    // A silver flank mirrors dark water until it tips toward the bright surface, and then it flashes.
    vec3 mirrored = reflect(ray, normal);
    float sky = clamp(mirrored.y * 1.1 + 0.2, 0.0, 1.0);
    float glow = max(dot(mirrored, vec3(-0.1, 0.62, 0.778)), 0.0);
    glow *= glow;
    float flash = glow * glow;
    flash *= flash;
    flash *= flash;
    vec3 mirror = level_water.rgb * 0.9 + (high_water.rgb * open * 0.5 + sun * 0.9 * sky) * sky * sky + sun * (0.075 + 0.26 * glow + flash * (3.5 + 6.0 * sunny));
    // A large fish, whose flank would flash all day, is duller.
    mirror *= clamp(1.2 - 1.5 * length_m, 0.5, 1.0);
    return mix(matt * (0.55 + 0.45 * open), mirror + matt * 0.1, shine * shine);
}
