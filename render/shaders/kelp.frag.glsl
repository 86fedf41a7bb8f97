in vec3 world;
in vec3 facing;
in vec4 blade;
in vec4 tissue;
in vec3 through;
in vec3 added;

void main() {
    // Smoothing an edge can carry these a little past their ends.
    vec4 at = clamp(blade, vec4(0.0, -1.0, 0.0, 0.0), vec4(1.0));
    vec3 ray = normalize(world - eye.xyz), normal = normalize(facing);
    normal = dot(normal, ray) > 0.0 ? -normal : normal;
    // A blade is corrugated along its length.
    vec4 wrinkles = texture(patterns, vec2(at.x * 0.8 + at.z * 9.0, at.y * 0.42 + at.z * 31.0));
    normal = normalize(normal + (wrinkles.bab - 0.5) * 0.9);

    float leaf = clamp(at.x * 7.0, 0.0, 1.0), sunward = dot(normal, vec3(-0.25, 0.75, -0.6));
    vec3 sun = sun_at(world.y) * max(tissue.a, 0.0) * (0.1 + 0.9 * at.w * at.w) * (0.6 + 0.4 * caustics(world));
    // The sun is behind the forest, so most of what the eye gets has come through the blades.
    float thin = (0.25 + 1.7 * at.z * at.z * at.z) * (0.75 + 0.35 * at.y * at.y) * (0.2 + 0.8 * wrinkles.g + 0.8 * wrinkles.a) * leaf;
    vec3 colour = tissue.rgb * mix(vec3(0.8, 1.0, 1.0), vec3(1.15, 0.92, 0.7), fract(at.z * 17.0));
    vec3 light = sun * (thin * (0.22 + 1.9 * max(-sunward, 0.0) * max(-sunward, 0.0)) + 0.45 * max(normal.y, 0.0) + 0.08) + ambient(normal) * 0.3 * (0.3 + at.w);
    float wet = 1.0 + dot(normal, ray);
    vec3 sheen = high_water.rgb * wet * wet * max(normal.y, 0.0) * 0.2 * at.w * max(tissue.a, 0.0);
    pixel = opaque(max((colour * light + sheen) * through + added, 0.0));
}
