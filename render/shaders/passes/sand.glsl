// The sand: ripples, grains and patches of gravel, under the caustics and every shadow.

#if LOW
// Places in the caustics and in the sun's map; how it looks in shade, and what the sun adds.
varying vec4 places;
varying vec4 shaded;
varying vec3 sunned;
#else
varying vec3 world;
varying vec3 facing;
varying float open;
varying float blur_levels;
#endif

// Sand is pale, and would outshine the fish.
const float DULLING = 0.66;

#if VERTEX
in vec3 point;
in vec3 normal;
// How open to the light it is here; and from 0 to 1, how near the edge of the foreground, where it must be as soft
// as the distance.
in vec2 place;

void main() {
#if LOW
    Haze haze = haze_to(point);
    GroundLight light = light_on_ground(point, normal, place.x, haze);
    vec3 albedo = SAND_COLOUR * DULLING * haze.through;
    places = vec4(in_waves(under_sun(point)), in_sun_map(point) * 0.5 + 0.5);
    shaded = vec4(tone_map(albedo * 0.6 * light.soft + haze.glow), haze.wet_m);
    sunned = tone_map(albedo * (light.soft + light.sun * pooling(point)) + haze.glow) - shaded.rgb;
#else
    const float DISTANCE_BLUR_LEVELS = 1.2;
    world = point;
    facing = normal;
    open = place.x;
    blur_levels = DISTANCE_BLUR_LEVELS * place.y;
#endif
    gl_Position = projection * vec4(point, 1.0);
}
#elif LOW
void main() {
    // Tone mapping is about a square root here, and this is that root's tangent.
    float focused = 0.6 + 0.3 * BRIGHTEST_FOCUS * texture(caustics, places.xy).r;
    pixel = with_shafts(shaded.rgb + sunned * focused * (1.0 - textureLod(sun_map_lower, places.zw, 0.0).r), shaded.a);
}
#else
void main() {
    const float PATCH_TILE_M = 4.3, GRAVEL_TILE_M = 0.6, GRAIN_TILE_M = 0.23, RIPPLE_M = 0.12, RIPPLE_SLOPE = 0.7;
    vec2 patches = texture(noise_map, tiled(world.xz, PATCH_TILE_M)).rg, at = tiled(world.xz, GRAVEL_TILE_M);
    vec4 stones = texture(crust, at, blur_levels - 1.2);
    vec2 grains = texture(noise_map, tiled(world.xz, GRAIN_TILE_M), 2.0 * blur_levels - 1.8).ba - 0.5;

    // Ripples have sharp crests and round troughs, and flatten out before they get too fine for the pixels.
    float turns = world.z / RIPPLE_M + tiled(world.xz, 2.7 * RIPPLE_M).x + 9.0 * textureLod(noise_map, tiled(world.xz, PATCH_TILE_M), 2.5).r + 1.2 * patches.y;
    float rippled = SAND_RIPPLES * saturated(1.3 - 3.0 * fwidth(turns)) * smoothstep(0.58, 0.44, patches.x);
    float crest = (wave(turns) + 0.35 * wave(2.0 * turns + 0.15)) * rippled;
    float trough = wave(turns + 0.25) * rippled;
    // Gravel gathers about the rocks.
    float gravel = smoothstep(0.88, 1.06, patches.x + stones.a + 0.5 * (1.0 - open) + 1.4 * (SAND_GRAVEL - 0.5));

    vec2 slope = (texture(crust_slopes, at, blur_levels - 1.2).xy - 0.5) * mix(0.35, 3.0, gravel) + 0.7 * grains;
    slope += vec2(0.35, 0.94) * crest * RIPPLE_SLOPE * (1.0 - gravel);
    vec3 albedo = SAND_COLOUR * mix(0.62 + 0.5 * stones.a + 0.4 * patches.y + 1.1 * grains.x + 0.24 * trough, 5.0 * stones.g * stones.g, 0.8 * gravel);

    Haze haze = haze_to(world);
    GroundLight light = light_on_ground(world, normalize(normalize(facing) + vec3(slope.x, 0.0, slope.y)), open, haze);
    float sun = sun_on(vec3(world.x, 0.0, world.z), 0.0);
    pixel = vec4(seen_through(haze, albedo * DULLING * ground_lit(light, world, sun, blur_levels)), 1.0);
}
#endif
