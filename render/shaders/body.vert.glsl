// A creature's mesh, posed.

// 0 swims, 1 walks, 2 pulses, 3 is rigid.
uniform int motion;
in vec3 point;
in vec3 normal;
in vec2 place;
// 0 trunk, 1 flat fins, 2 a paired fin, 3 a limb.
in float part;
// The position and size; the heading and roll; stroke, bend, tail effort and sculling; the tint and
// sunlight. A sunlight below zero marks the x-ray's plain colour.
in vec4 at;
in vec4 heading;
in vec4 gait;
in vec4 tint;
centroid out vec3 on_skin;
#if QUALITY > 0
out vec3 world;
centroid out vec3 facing;
out vec4 tinted;
#else
out Lighting lit;
#endif

void main() {
    vec3 p = point, n = normal;
    mat3 axes = axes_of(heading.xyz, heading.w);
    float beat = gait.x, aft = 0.5 - p.x;
    if (motion == 0) {
        if (part == 2.0) {
            // Paired fins row when it sculls, and fold back when it hurries.
            float row = wave(2.0 * beat + 0.4 * place.y + 0.16 * sign(p.z)) * (0.15 + 0.85 * gait.w);
            p.x += place.x * 0.035 * row * gait.w;
            p.z += sign(p.z) * place.x * 0.022 * (row - 0.6 * gait.z);
        }
        // A wave runs back along the body and grows as it goes. The whole body curves into a turn.
        float phase = beat - 0.83 * aft, amplitude = gait.z * (0.012 + 0.115 * aft * aft), aside = wave(phase - 0.25);
        float slope = gait.z * 0.23 * aft * aside - 5.2 * amplitude * wave(phase) + gait.y * 0.7 * (aft - 0.35);
        p.z += amplitude * aside + gait.y * 0.35 * (aft - 0.35) * (aft - 0.35);
        p.z += part == 1.0 ? 0.06 * gait.w * abs(p.y) * wave(2.0 * beat - 2.2 * aft) : 0.0;
        // Flat fins are lit like the back or belly from which they grow.
        n = part == 1.0 ? vec3(0.0, aft > 0.8 ? 0.2 + 0.5 * p.y : clamp(p.y * 22.0, -0.9, 0.35), dot(axes[2], eye.xyz - at.xyz) < 0.0 ? -1.0 : 1.0) : n;
        // The mirrors in a silver skin stand upright whatever the body's curve, so a whole flank flashes at once.
        n.y *= part == 0.0 ? 1.0 - 0.9 * shine * shine * shine : 1.0;
        n.x += slope * n.z;
    } else if (motion == 1) {
        if (part == 3.0) {
            float pace = 2.0 * beat + place.y;
            p.yz += gait.z * place.x * vec2(0.14 * max(wave(pace - 0.25), 0.0), 0.2 * wave(pace));
        }
        // It goes sideways.
        axes = mat3(axes[2], axes[1], -axes[0]);
    } else if (motion == 2) {
        // The squeeze runs down the bell and dies away along what trails from it.
        p.yz *= 1.0 - 0.17 * wave(beat - 0.25 - 0.3 * aft) * min(aft * 2.0, 1.0) / (1.0 + 0.3 * aft * aft);
        vec3 up = normalize(vec3(0.0, 0.85, 0.0) + heading.xyz * vec3(0.8, 0.4, 0.5));
        vec3 side = normalize(cross(vec3(0.0, 0.0, 1.0), up));
        axes = mat3(up, side, cross(up, side));
        // Each trails in slow curves of its own, which its size picks.
        float trail = max(aft - 0.45, 0.0), own = at.w * 23.0 - 0.27 * trail;
        p.yz += min(trail, 1.5) * 0.09 * vec2(swing(61.0, own) + 0.6 * swing(97.0, place.y * 3.7 - 0.45 * trail), swing(47.0, own + place.y));
    }

    vec3 placed = at.xyz + axes * p * (length_m * at.w);
    on_skin = vec3(place, part);
#if QUALITY > 0
    world = placed;
    facing = axes * n;
    tinted = tint;
#else
    lit = lighting(placed, axes * n, part > 0.5, part > 0.5 ? 0.12 : 0.0, 0.9, tint);
#endif
    gl_Position = projection * vec4(placed, 1.0);
}
