// What a creature's mesh and its card share, so that one can take the other's place unseen.

uniform float length_m;
uniform float half_height;
uniform float shine;
uniform sampler2D skin;

// Waves of rolling run through a school of small silver fish, and each flashes as one passes.
float glitter(vec3 at) {
    vec3 waves = ripple(vec3(dot(at, vec3(0.62, 0.35, 0.3)) + cycle(170.0), dot(at, vec3(-0.37, 0.5, 0.41)) + cycle(113.0), 0.0));
    return length_m < 0.15 ? shine * shine * (waves.x * waves.y - 0.22) * 0.62 : 0.0;
}

// Forward, up and right, for a heading and a roll.
mat3 axes_of(vec3 at, vec3 heading, float roll) {
    vec3 right = normalize(cross(heading, vec3(1e-4, 1.0, 0.0)));
    roll -= glitter(at) * right.z;
    vec3 up = cross(right, heading);
    return mat3(heading, up * cos(roll) + right * sin(roll), right * cos(roll) - up * sin(roll));
}

// The light that multiplies a skin's colour. `sunny` is the caustics there, and `open` the share of the
// light that gets past the creatures above.
vec3 light_on(vec3 point, vec3 normal, vec3 ray, float sunny, float open) {
    vec3 sun = sun_at(point.y) * (0.12 + 0.88 * open);
    // A little comes from the gallery, or nothing that faces the glass would show its colours.
    float gallery = 0.5 * max(dot(normal, vec3(0.1, 0.3, 0.95)), 0.0) * clamp(1.0 + point.z * 0.17 * tank.w, 0.3, 1.0);
    vec3 matt = ambient(normal) + sun * (max(dot(normal, SUN) * 0.85 + 0.15, 0.0) * sunny * 0.75 + gallery);

    // A silver flank mirrors dark water until it tips toward the bright surface, and then it flashes.
    vec3 mirrored = reflect(ray, normal);
    float sky = clamp(mirrored.y * 0.9 + 0.3, 0.0, 1.0);
    float glow = max(dot(mirrored, vec3(-0.13, 0.42, 0.9)), 0.0);
    glow *= glow;
    float flash = glow * glow;
    flash *= flash;
    flash *= flash;
    vec3 mirror = level_water.rgb * 1.3 + (high_water.rgb * open + sun * 0.5) * sky * sky + sun * (0.05 + 0.42 * glow * glow + flash * (4.0 + 4.0 * sunny));
    return mix(matt * (0.55 + 0.45 * open), mirror + matt * 0.1, shine);
}
