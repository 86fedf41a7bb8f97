// One creature, from its packed pose. The `pose_` functions are written from `PoseField::ALL`.

// For each creature: the pose's coarse words, its cell, and the index of a texel that holds its fine words, its
// x-ray colour and how many times it is enlarged.
uniform usamplerBuffer poses;
uniform int first_pose;
uniform vec3 cell_origin;
uniform vec3 cell_m;
// While the display waits for a frame: how long creatures have glided for, and how far their strokes have gone on.
uniform float glide_s;
uniform float extra_stroke;

// Of the species.
uniform float length_m;
uniform float half_height;
uniform float variety;
uniform float top_speed;
uniform float cruising_speed;
uniform float sculls_below;
uniform float decays_in_s;
uniform int motion;
// Whether it spins as it sinks.
uniform bool tumbles;

const int SWIMS = 0, WALKS = 1, PULSES = 2;

struct Creature {
    vec3 at;
    // Forward, up and right.
    mat3 axes;
    // Its length now, in metres.
    float size_m;
    float stroke;
    float turn;
    float effort;
    float mouth;
    // It falls from 1 to 0 in the first seconds after death.
    float alive;
    // How hard its tail and its paired fins are working.
    float tail;
    float sculling;
    // From 0 to 1, fixed for life.
    float seed;
    vec3 tint;
    // Whether the tint is the x-ray's plain colour, and whether a visitor is steering it.
    bool marked;
    bool featured;
};

#if VERTEX
mat3 axes_of(vec3 heading, float roll_rad) {
    vec3 right = beside(heading), up = cross(right, heading);
    vec2 turn = normalize(vec2(wave(roll_rad / TAU), wave(roll_rad / TAU - 0.25)));
    return mat3(heading, up * turn.x + right * turn.y, right * turn.x - up * turn.y);
}

Creature creature(int number) {
    // A body rolls most of the way over in its first seconds, and shrinks away in its last.
    const float ROLL_OVER_S = 2.5, BELLY_UP_RAD = 2.5, DEAD_TINT = 0.65;
    // No two hold themselves quite upright.
    const float LEAN_RAD = 0.13, TUMBLE_RAD_PER_M = 9.0;

    uvec4 entry = texelFetch(poses, first_pose + number), detail = texelFetch(poses, int(entry.w));
    uvec4 pose = uvec4(entry.xy, detail.xy);
    vec3 cell = vec3(ivec3(entry.zzz >> uvec3(0u, 10u, 20u) & 1023u)) - vec3(CELL_X_BIAS, 0.0, 0.0);
    Creature it;
    it.seed = pose_variety(pose) + 1.0 / 32.0;
    // Three more numbers of its own, from -1 to 1.
    vec3 own = 2.0 * fract(it.seed * vec3(5.0, 7.0, 11.0)) - 1.0;

    float x = abs(4.0 * pose_bearing(pose) - 2.0) - 1.0, rise = 2.0 * pose_rise(pose) - 1.0;
    vec2 level = normalize(vec2(x, (1.0 - abs(x)) * sign(0.5 - pose_bearing(pose)))) * sqrt(1.0 - rise * rise);
    vec3 heading = vec3(level.x, rise, level.y);
    it.effort = squared(pose_effort(pose));
    float speed = it.effort * top_speed;
    it.at = cell_origin + (cell + vec3(pose_x(pose), pose_y(pose), pose_z(pose))) * cell_m + heading * speed * glide_s;

    float dead_s = pose_decay(pose) * decays_in_s, alive = 1.0 - min(dead_s / ROLL_OVER_S, 1.0);
    float left = dead_s > 0.0 ? min(decays_in_s - dead_s, 1.0) : 1.0, enlarged = uintBitsToFloat(detail.w);
    it.size_m = length_m * (1.0 + variety * (2.0 * it.seed - 1.0)) * left * enlarged;
    it.featured = enlarged > 1.0;

    float exertion = min(speed / cruising_speed, 2.0);
    it.sculling = saturated(1.0 - (speed + 1e-6) / sculls_below) * alive;
    it.tail = alive * (motion == WALKS ? min(exertion, 1.0) : 0.4 * (1.0 + exertion) * (1.0 - 0.85 * it.sculling));
    it.stroke = pose_stroke(pose) + extra_stroke;
    it.turn = 2.0 * pose_turn(pose) - 1.0;
    it.mouth = pose_mouth(pose);
    it.alive = alive;

    float roll_rad = motion == SWIMS ? TAU / 2.0 * (pose_roll(pose) - 0.5) + LEAN_RAD * own.x : 0.0;
    roll_rad += tumbles ? TAU * own.x + it.at.y * TUMBLE_RAD_PER_M : 0.0;
    it.axes = axes_of(heading, roll_rad + (1.0 - alive) * BELLY_UP_RAD);

    it.marked = detail.z != 0u;
    vec3 natural = (1.0 + variety * (own.y + 0.5 * own.z * vec3(1.0, 0.0, -1.0))) * mix(DEAD_TINT, 1.0, alive);
    it.tint = it.marked ? vec3(ivec3(detail.zzz >> uvec3(0u, 8u, 16u) & 255u)) / 255.0 : natural;
    return it;
}
#endif
