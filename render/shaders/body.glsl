// How a mesh is lit: for each pixel, or at low quality for each vertex.

// How opaque the trunk is.
uniform float opacity;

struct Lighting {
    // Multiplies the skin's colour, and is added to it.
    vec3 light;
    vec3 added;
    // From 0 where it faces the eye to 1 at its edge.
    float edge;
};

// `thin` is how much of the light behind it comes through, and `sunny` the play of the sun on it.
Lighting lighting(vec3 world, vec3 facing, bool two_sided, float thin, float sunny, vec4 tint) {
    vec3 through, added, ray = normalize(world - eye.xyz), normal = normalize(facing);
    haze(ray, distance(world, eye.xyz), through, added);
    float head_on = dot(normal, ray), edge = 1.0 - abs(head_on), clear = 1.0 - opacity;
    normal = head_on > (two_sided ? 0.0 : 0.3) ? -normal : normal;
    // A jelly glows most where the eye looks along it, and faintly even at night.
    vec3 light = light_on(world, normal, ray, sunny, tint.a, thin > 0.01 ? 0.3 * shine : shine) * (1.0 - 0.7 * clear);
    light += sun_at(world.y) * (0.4 * thin * tint.a + (0.3 + 1.6 * edge * edge) * clear) + 0.12 * clear;
    // Wet skin mirrors the water at a glancing angle, and the surface along its back.
    vec3 mirrored = reflect(ray, normal);
    float gloss = max(dot(mirrored, vec3(-0.2, 0.9, 0.39)), 0.0), glancing = edge * edge * edge * 0.75;
    gloss *= gloss;
    gloss *= gloss;
    vec3 sheen = ambient(mirrored) * (0.03 + glancing * clamp(0.5 + normal.y, 0.1, 1.0)) + sun_at(world.y) * gloss * gloss * (sunny + 0.5) * min(0.07 / length_m, 0.2);
    light *= tint.rgb * through * (1.0 - glancing * opacity);
    added += sheen * tint.a * through * (two_sided ? 1.0 - 0.75 * abs(normal.y) : 1.0);
    bool marked = tint.a < 0.0;
    return Lighting(marked ? vec3(0.0) : light, marked ? tint.rgb * tint.rgb * (0.8 + 0.5 * normal.y) : added, edge);
}
