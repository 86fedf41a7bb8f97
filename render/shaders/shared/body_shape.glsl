// A creature's mesh, bent by its gait. Lengths are in body lengths, with the nose at x = 0.5.

// The values of `BodyPart`.
const float EYEBALL = -4.0, JAW = -3.0, FLIPPER = -2.0, TRUNK = 0.0, SHEET = 1.0, PAIRED_FIN = 2.0, LIMB = 3.0;
// Along from the nose and up from the axis, its radius, and 1 if it has an eye at all.
uniform vec4 eye_spot;

#if VERTEX
in vec3 point;
in vec3 normal;
in vec2 place;
in float part;

// How far its tail swings and how far all of it does, the waves in its length, and how much of it is stiff.
uniform vec4 body_wave;
// How much of that wave is up, and how much to the side.
uniform vec2 wave_direction;
uniform vec2 bend_and_flex;
// Up and out to the shoulder, out to the tip, and how far its wings or flippers lift, in turns.
uniform vec4 wings;
uniform bool rows;
// Whether its mesh says which vertices are flippers.
uniform bool is_jointed;
uniform bool shows_face;
// Along and up to the hinge, the slope of the open jaw, and 1 if the mesh says which vertices are the jaw.
uniform vec4 jaw;
// The slope of the line between the lips, and how far under that line the skin is wholly part of the jaw.
uniform vec2 lips;
// How far the mouth hangs open, how far a breath opens it, and the seconds of a breath.
uniform vec3 breathing;
// How far along its gills are, and the radius of a sculpted eye.
uniform vec2 gills_and_eyeball;

// From 0 to 1. The gills open as the mouth shuts.
float gill_opening(Creature it) {
    return it.alive * (0.5 - 0.5 * swing(breathing.z, 7.0 * it.seed - 0.1));
}

// Where it looks, forward and up, in eye radii. An eye holds still, and then flicks.
vec2 gaze(Creature it) {
    vec2 flicks = vec2(swing(4.3, 5.0 * it.seed) + 0.8 * swing(2.9, 3.0 * it.seed), swing(6.7, 11.0 * it.seed));
    return it.alive * clamp(9.0 * flicks - 7.0 * clamp(flicks, -0.5, 0.5), -2.0, 2.0) * vec2(0.08, 0.035);
}

// The jaw drops, the gills swell, and a sculpted eye rolls in its socket.
void move_face(Creature it, inout vec3 p, inout vec3 n) {
    const float GILL_SWELL = 0.07, GILL_LENGTH = 0.07;
    float aft = 0.5 - p.x, breath = it.alive * (0.5 + 0.5 * swing(breathing.z, 7.0 * it.seed));
    float open = mix(min(breathing.x + breathing.y * breath, 1.0), 1.0, it.mouth);
    float is_jaw = jaw.w > 0.5 ? float(part == JAW) : float(part == TRUNK) * saturated((jaw.y + lips.x * (aft - jaw.x) - p.y) / lips.y);
    float slope = aft < jaw.x ? jaw.z * open * is_jaw : 0.0, drop = slope * inversesqrt(1.0 + slope * slope);
    p.xy -= (jaw.x - aft) * drop * vec2(0.5 * drop, 1.0);
    n.xy += drop * vec2(n.y, -n.x);

    float near_gills = saturated(1.0 - abs(aft - gills_and_eyeball.x) / GILL_LENGTH);
    p.z *= 1.0 + (part == TRUNK && abs(p.z) < 0.13 ? GILL_SWELL * near_gills * gill_opening(it) : 0.0);

    vec3 rolled = part == EYEBALL ? normalize(n + vec3(1.5 * gaze(it), 0.0)) : n;
    p += (rolled - n) * gills_and_eyeball.y;
    n = rolled;
}

// Turns a vector in the plane by a number of turns.
vec2 turned(vec2 way, float turns) {
    vec2 turn = normalize(vec2(wave(turns), wave(turns - 0.25)));
    return way * turn.x + vec2(-way.y, way.x) * turn.y;
}

// A wing curls more and more toward its tip, as a wave runs back along it. A flipper swings from the shoulder, and
// sweeps back as it comes down.
void beat_wings(Creature it, inout vec3 p, inout vec3 n) {
    const float TIP_LAG = 0.09, SWEEP = 0.3, HEAVE = 0.16, STEERING = 0.3;
    float side = sign(p.z), aft = 0.5 - p.x, length_out = wings.z - wings.y;
    float reach = rows && is_jointed && part != FLIPPER ? 0.0 : max(abs(p.z) - wings.y, 0.0);
    float outward = min(reach / length_out, 1.0);
    float lift = wings.w * (rows ? smoothstep(0.0, 0.25, outward) * (0.7 + 0.3 * outward) : outward) * (0.3 + 0.85 * it.tail) * it.alive;
    float phase = it.stroke - body_wave.z * (aft - 0.4) - TIP_LAG * outward, rising = -wave(phase - 0.25);
    float angle = lift * (wave(phase) - STEERING * it.turn * side);

    vec2 from_shoulder = vec2(reach, p.y - wings.x), moved = turned(from_shoulder, angle) - from_shoulder;
    p += vec3(rows ? SWEEP * TAU * lift * reach * (0.6 * rising + 0.8 * wave(phase)) : 0.0, moved.y, side * moved.x);
    // The skin at a point of a curl is steeper than the line to that point from the shoulder.
    n.x -= TAU * TAU * body_wave.z * lift * reach * rising * n.y;
    n.zy = turned(n.zy, side * angle * (rows ? 1.2 : 1.9));
    p.y -= HEAVE * TAU * wings.w * length_out * it.tail * wave(it.stroke) * (rows ? 0.25 : 1.0);
}

// A wave runs back along the body and grows as it goes, and the whole body curves into a turn.
void swim(Creature it, inout vec3 p, inout vec3 n) {
    const float BEND_PIVOT = 0.35, ROWING = 0.035, FIN_SPREAD = 0.022, FIN_RIPPLE = 0.06;
    float aft = 0.5 - p.x;
    if (shows_face) {
        move_face(it, p, n);
    }
    if (wings.w > 0.0) {
        beat_wings(it, p, n);
    }
    if (part == PAIRED_FIN) {
        // Paired fins row when it sculls, and fold back when it hurries.
        float row = wave(2.0 * it.stroke + 0.4 * place.y + 0.16 * sign(p.z)) * mix(0.15, 1.0, it.sculling);
        p.x += place.x * ROWING * row * it.sculling;
        p.z += sign(p.z) * place.x * FIN_SPREAD * (row - 0.6 * it.tail);
    }
    p.z += part == SHEET ? FIN_RIPPLE * it.sculling * abs(p.y) * wave(2.0 * it.stroke - 2.2 * aft) : 0.0;

    float phase = it.stroke - body_wave.z * aft, aside = wave(phase - 0.25), moving = wave(phase);
    float supple = max(aft - body_wave.w, 0.0) / (1.0 - body_wave.w);
    float sway = it.tail * (body_wave.y + body_wave.x * supple * supple);
    float steepening = 2.0 * it.tail * body_wave.x * supple / (1.0 - body_wave.w) * aside - TAU * body_wave.z * sway * moving;
    // The water holds the tips of fins back.
    p.yz -= bend_and_flex.y * it.tail * moving * p.zy * p.zy;

    // Up and to the right: how far the spine is off the axis here, and its slope.
    vec2 curve = vec2(0.0, it.turn * bend_and_flex.x * (aft - BEND_PIVOT));
    vec2 offset = wave_direction * sway * aside + curve * (aft - BEND_PIVOT), slope = wave_direction * steepening + 2.0 * curve;
    // Each cross-section stays square to the spine.
    vec2 cosine = inversesqrt(1.0 + slope * slope), sine = slope * cosine;
    p = vec3(p.x + dot(p.yz, sine), p.yz * cosine + offset);
    n = vec3(n.x * cosine.x * cosine.y + dot(n.yz, sine), n.yz * cosine - n.x * sine);
}

// It lifts each leg as it swings.
void walk(Creature it, inout vec3 p) {
    const vec2 LIFT_AND_STRIDE = vec2(0.14, 0.2);
    float pace = 2.0 * it.stroke + place.y;
    p.yz += part == LIMB ? it.tail * place.x * LIFT_AND_STRIDE * vec2(max(wave(pace - 0.25), 0.0), wave(pace)) : vec2(0.0);
}

// A squeeze runs down the bell, and what trails from it drifts in slow curves of its own.
void pulse(Creature it, inout vec3 p) {
    const float SQUEEZE = 0.17, BELL = 0.45, DRIFT = 0.09;
    float aft = 0.5 - p.x, trail = max(aft - BELL, 0.0), phase = 9.0 * it.seed - 0.27 * trail;
    p.yz *= 1.0 - SQUEEZE * wave(it.stroke - 0.25 - 0.3 * aft) * min(aft * 2.0, 1.0) / (1.0 + 0.3 * aft * aft);
    vec2 curve = vec2(swing(8.9, phase) + 0.6 * swing(5.6, place.y * 3.7 - 0.45 * trail), swing(11.5, phase + place.y));
    p.yz += min(trail, 1.5) * DRIFT * curve;
}

// Where its nose, back and right side point. A walker goes sideways, and a bell hangs nose up.
mat3 body_axes(Creature it) {
    const float UPRIGHTNESS = 0.85;
    if (motion == PULSES) {
        vec3 up = normalize(UPRIGHTNESS * UP + it.axes[0] * vec3(0.7, 0.4, 0.7)), side = normalize(cross(vec3(0.0, 0.0, 1.0), up));
        return mat3(up, side, cross(up, side));
    }
    return motion == WALKS ? mat3(it.axes[2], it.axes[1], -it.axes[0]) : it.axes;
}

// This vertex, and its normal, in the world.
vec3 body_point(Creature it, out vec3 facing) {
    vec3 p = point, n = normal;
    if (motion == SWIMS) {
        swim(it, p, n);
    } else if (motion == WALKS) {
        walk(it, p);
    } else if (motion == PULSES) {
        pulse(it, p);
    }
    mat3 axes = body_axes(it);
    facing = axes * n;
    return it.at + axes * p * it.size_m;
}
#endif
