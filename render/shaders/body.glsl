// How a mesh is lit: for each pixel, or in software for each vertex.

// How opaque the trunk is.
uniform float opacity;

struct Lighting {
    // Multiplies the skin's colour, and is added to it. `backlit` multiplies it where it is thin.
    vec3 light;
    vec3 added;
    vec3 backlit;
    // From 0 where it faces the eye to 1 at its edge.
    float edge;
};

Lighting lighting(vec3 world, vec3 facing, bool two_sided, vec4 tint) {
    vec3 through, added, ray = normalize(world - eye.xyz), normal = normalize(facing);
    haze(ray, distance(world, eye.xyz), through, added);
    float head_on = dot(normal, ray), edge = 1.0 - abs(head_on), clear = 1.0 - opacity;
    normal = head_on > (two_sided ? 0.0 : 0.3) ? -normal : normal;
    if (tint.a < 0.0) return Lighting(vec3(0.0), tint.rgb * tint.rgb * (0.8 + 0.5 * normal.y), vec3(0.0), edge);
#if QUALITY > 0
    float sunny = caustics(world);
#else
    float sunny = 1.0;
#endif
    // Whatever is thin lets the sun through, and shows most where the eye looks along it.
    vec3 light = light_on(world, normal, ray, sunny, tint.a) + clear * 0.35;
    vec3 backlit = sun_at(world.y) * (0.5 * tint.a + (0.5 + 3.0 * edge) * clear);
    vec3 rim = high_water.rgb * edge * edge * edge * 0.3 * tint.a * max(normal.y + 0.4, 0.0);
    return Lighting(light * tint.rgb * through, rim * through + added, backlit * tint.rgb * through, edge);
}
