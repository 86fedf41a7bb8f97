// How sand and rock are lit: for each pixel, or at low quality for each vertex.

const vec3 SAND = vec3(0.5, 0.42, 0.31);
const vec3 STONE = vec3(0.36, 0.35, 0.32);

// The scale and the shift from x and z to a place in the map of shadows.
uniform vec4 shadow_frame;

vec2 on_shadows(vec3 world) {
    return world.xz * shadow_frame.xy + shadow_frame.zw;
}

struct Lighting {
    // What multiplies the ground's colour, from all round and from the sun; and what is added to it.
    vec3 soft;
    vec3 sun;
    vec3 added;
};

Lighting lighting(vec3 world, vec3 normal, float open) {
    vec3 through, added, ray = world - eye.xyz;
    float distance = length(ray);
    haze(ray / distance, distance, through, added);
    // The forest shades the ground beyond the tank.
    float clearing = clamp(1.0 + (world.z + 0.6 * tank.z) * 0.24 * tank.w, 0.3, 1.0);
    vec3 soft = ambient(normal) * vec3(0.35, 0.6, 0.9) + sunlight.rgb * 0.1 * max(normal.z, 0.0);
    vec3 sun = sun_at(world.y) * max(dot(normal, vec3(-0.3, 0.95, 0.08)), 0.0) * vec3(1.15, 1.0, 0.95) * (0.05 + 1.3 * pools(world));
    through *= open * clearing;
    return Lighting(soft * through, sun * through, added);
}
