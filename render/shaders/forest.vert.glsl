// A kelp plant as its portrait, on a strip that bends as the plant does.

// Across the portrait and up it.
in vec2 place;
out vec2 on_portrait;
// How its darkest and its brightest blades look from here, and how much of what is behind it they hide.
out vec3 dark;
out vec4 bright;

void main() {
    vec4 stalk = axis(place.y * 1.03);
    vec3 ray = normalize(centre.xyz - eye.xyz), across = normalize(vec3(-ray.z, 0.0, ray.x));
    vec3 world = stalk.xyz + mix(across, vec3(0.15, -0.62, 0.0), stalk.w) * (place.x * 0.72 - 0.24) * size.w;
    on_portrait = vec2((place.x + step(0.5, fract(size.z))) / 2.0, place.y);

    vec3 through, added;
    ray = world - eye.xyz;
    haze(normalize(ray), length(ray), through, added);
    // The haze that the backdrop already has is let through, with its shafts, and not drawn again.
    float hides = min(through.g * 2.2, 1.0);
    added = max(added - open_water(normalize(ray)) * (1.0 - hides), 0.0) / hides;
    vec3 lit = colour * through / hides, sun = sun_at(world.y) * daylight(world.y) * (0.1 + 1.1 * through.g * through.g);
    dark = for_screen(lit * ambient(vec3(0.0)) * 0.25 + added);
    bright = vec4(for_screen(lit * sun * 1.1 + added), hides);
    gl_Position = projection * vec4(world, 1.0);
}
