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
out vec3 on_skin;
#if QUALITY > 0
out vec3 world;
out vec3 facing;
out vec4 tinted;
#else
out Lighting lit;
#endif

void main() {
    vec3 p = point, n = normal;
    mat3 axes = axes_of(at.xyz, heading.xyz, heading.w);
    float beat = TAU * gait.x, aft = 0.5 - p.x;
    if (motion == 0) {
        if (part == 2.0) {
            // Paired fins row when it sculls, and fold back when it hurries.
            float row = sin(2.0 * beat + 2.5 * place.y + sign(p.z)) * (0.15 + 0.85 * gait.w);
            p.x += place.x * 0.035 * row * gait.w;
            p.z += sign(p.z) * place.x * 0.022 * (row - 0.6 * gait.z);
        }
        // A wave runs back along the body and grows as it goes. The whole body curves into a turn.
        float phase = beat - 5.2 * aft, amplitude = gait.z * (0.012 + 0.115 * aft * aft);
        float slope = gait.z * 0.23 * aft * sin(phase) - 5.2 * amplitude * cos(phase) + gait.y * 0.7 * (aft - 0.35);
        p.z += amplitude * sin(phase) + gait.y * 0.35 * (aft - 0.35) * (aft - 0.35);
        p.z += part == 1.0 ? 0.06 * gait.w * abs(p.y) * sin(2.0 * beat - 14.0 * aft) : 0.0;
        n.x += slope * n.z;
    } else if (motion == 1) {
        if (part == 3.0) {
            float pace = 2.0 * beat + TAU * place.y;
            p.yz += gait.z * place.x * vec2(0.14 * max(sin(pace), 0.0), 0.2 * cos(pace));
        }
        // It goes sideways.
        axes = mat3(axes[2], axes[1], -axes[0]);
    } else if (motion == 2) {
        float squeeze = sin(beat - 1.6 * aft);
        p.yz *= 1.0 - 0.13 * squeeze * min(aft * 2.0, 1.0);
        p.yz += part == 3.0 ? place.x * 0.11 * vec2(sin(beat - 6.0 * place.x + 9.0 * place.y), cos(beat - 7.0 * place.x + 5.0 * place.y)) : vec2(0.0);
        vec3 up = normalize(vec3(0.0, 1.0, 0.0) + 0.45 * heading.xyz);
        vec3 side = normalize(cross(vec3(0.0, 0.0, 1.0), up));
        axes = mat3(up, side, cross(up, side));
    }

    vec3 placed = at.xyz + axes * p * (length_m * at.w);
    on_skin = vec3(place, part);
#if QUALITY > 0
    world = placed;
    facing = axes * n;
    tinted = tint;
#else
    lit = lighting(placed, axes * n, part > 0.5, tint);
#endif
    gl_Position = projection * vec4(placed, 1.0);
}
