// At low quality, a kelp plant as its portrait, on a strip that bends as the plant does.

// Its portraits.
uniform sampler2D picture;
// The portrait's left edge and width, in metres, and its height as a share of the plant's length.
uniform vec3 portrait_frame;
varying vec2 on_portrait;
// How its darkest and its brightest blades look from here, and how much of what is behind it they hide.
varying vec3 dark;
varying vec4 bright;

#if VERTEX
// Across the portrait and up it.
in vec2 place;

void main() {
    // Where the plant lies along the surface, its blades hang down.
    const vec3 HANGING = vec3(0.2, -0.95, 0.0);
    const float SUN_LEFT_IN_SHADE = 0.22, DARKEST = 0.1;
    // The canopy is seen against the sky, which shines through it amber.
    const vec3 SKY_BEHIND = vec3(0.6, 0.5, 0.25);
    vec3 across = beside((centre.xyz - eye) * vec3(1.0, 0.0, 1.0));
    vec4 stalk = plant_axis(place.y * portrait_frame.z, across.xz);
    vec3 world = stalk.xyz + mix(across, HANGING, stalk.w) * (portrait_frame.x + place.x * portrait_frame.y) * size.w;
    on_portrait = vec2((place.x + step(0.5, fract(size.z))) / 2.0, place.y);

    // The haze and the shafts that are already behind it are let through, and not drawn again.
    Haze haze = haze_to(world);
    float hides = min(haze.through.g * 1.9, 1.0);
    vec3 glow = max(haze.glow - (open_water(haze.ray) + blaze(haze.ray)) * (1.0 - hides), 0.0) / hides, lit = colour.rgb * haze.through / hides;
    vec3 daylight = down_to(world.y), soft = ambient(UP, daylight, 1.0);
    // The map has the whole plant's shadow, so the sun is judged by height alone.
    float sun = mix(SUN_LEFT_IN_SHADE, 1.0, squared(saturated(world.y / surface_m))) * haze.through.g;
    vec3 behind = skylight * daylight * SKY_BEHIND * (0.18 + squared(squared(saturated(world.y / surface_m))));
    dark = tone_map(lit * (soft * DARKEST + 0.1 * behind) + glow);
    bright = vec4(tone_map(lit * (sunlight * daylight * sun * vec3(1.15, 0.95, 0.9) + 0.3 * soft + behind) + glow), hides);
    gl_Position = projection * vec4(world, 1.0);
}
#else
void main() {
    vec4 paint = texture(picture, on_portrait);
    pixel = vec4(mix(dark, bright.rgb, paint.r / max(paint.a, 0.01)), paint.a * bright.a);
}
#endif
