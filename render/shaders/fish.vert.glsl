uniform float length_m;
uniform vec3 back;
in vec3 point;
in vec3 normal;
in vec3 position;
in vec3 heading;
in vec2 motion;
out vec4 shade;

void main() {
    vec3 right = normalize(cross(heading, vec3(0.0, 1.0, 1e-4)));
    mat3 axes = mat3(heading, cross(right, heading), right);
    float aft = 0.5 - point.x;
    float sway = aft * aft * (0.11 * sin(6.2832 * (motion.x - 0.8 * aft)) + 0.15 * motion.y);
    vec3 world = position + axes * (point + vec3(0.0, 0.0, sway)) * length_m;
    vec3 facing = axes * normal;
    vec3 skin = mix(vec3(0.85, 0.92, 1.0), back, smoothstep(0.1, 0.8, normal.y));
    float glint = pow(abs(dot(facing, normalize(vec3(0.35, 0.4, 0.85)))), 10.0);
    shade = for_screen(through_water(skin * (0.4 + 0.3 * facing.y + 1.2 * glint), world));
    gl_Position = projection * vec4(world, 1.0);
}
