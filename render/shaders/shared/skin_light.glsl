// How a creature is lit. Its mesh and its card share this, so that one can take the other's place unseen.

// From 0, matt, to 1, a mirror.
uniform float shine;
// The colour of paired fins and limbs, and how opaque they are.
uniform vec4 fins;

// How much of the light gets to a creature: the sun's share, and how open the rest of the sky is.
struct Exposure {
    float sun;
    float open;
};

Exposure exposure_of(Creature it, vec3 point) {
    // Whatever hides the sun hides some of the sky around it.
    const float SKY_LEFT_IN_SHADE = 0.55;
    // A large body blocks enough to shade itself in the map.
    float lift = clamp(0.2 + 2.5 * length_m, 0.3, 1.0), unblocked = it.featured ? 1.0 : sun_share(point, lift);
    return Exposure(unblocked * pooling(point), mix(SKY_LEFT_IN_SHADE, 1.0, unblocked));
}

// What a slightly rough mirror shows in a direction. It is dark water until it tips toward Snell's window, so a
// silver fish flashes when it rolls, and at no other time.
vec3 mirrored_light(vec3 way, Haze haze, vec3 daylight, Exposure exposure) {
    const float ROUGHNESS = 0.3, WINDOW = 2.0, SUN_GLARE = 3.0, SAND = 0.22, LAMP = 3.7, WATER = 0.9;
    float window = smoothstep(WINDOW_EDGE - ROUGHNESS, WINDOW_EDGE + 0.6 * ROUGHNESS, way.y);
    float toward_lamp = saturated(0.85 * dot(way, to_lamp(haze)) + 0.28);
    vec3 sky = skylight * WINDOW * exposure.open * exposure.open + sunlight * SUN_GLARE * exposure.sun * lobe(way, to_sun);
    vec3 sand = skylight * SAND_COLOUR * SAND * saturated(-1.5 * way.y - 0.2);
    // Beyond the horizon's bright band, the window takes the place of the water's glow.
    vec3 water = open_water(vec3(way.x, min(way.y, 0.35), way.z)) * WATER;
    return daylight * (window * sky + sand) + exposure.open * (water + room_light * sqrt(haze.through) * LAMP * squared(squared(toward_lamp)));
}

// The light that multiplies a skin's colour. `silver` of it is mirrored about `mirror_normal`.
vec3 light_on_skin(vec3 normal, vec3 mirror_normal, float silver, Haze haze, vec3 daylight, Exposure exposure) {
    // Flesh carries light a little way round into its shadow.
    const float WRAP = 0.55, MATT_UNDER_SILVER = 0.68;
    float sunward = squared(saturated((dot(normal, normalize(to_sun + 0.8 * to_lamp(haze))) + WRAP) / (1.0 + WRAP))), lamp = saturated(dot(normal, to_lamp(haze)));
    vec3 matt = 1.2 * sunlight * daylight * exposure.sun * sunward + ambient(normal, daylight, exposure.open);
    matt += 1.45 * lamplight(haze) * lamp * lamp * (0.35 + 0.65 * lamp) * exposure.open;
    return mix(matt, mirrored_light(reflect(haze.ray, mirror_normal), haze, daylight, exposure) + MATT_UNDER_SILVER * matt, silver);
}

// The highlights of the sun and of the room's light on something wet. `sharpness` is the power of a cosine.
vec3 wet_highlights(vec3 normal, float sharpness, Haze haze, vec3 daylight, Exposure exposure) {
    const float SUN = 0.04, LAMP = 0.16;
    vec3 mirrored = reflect(haze.ray, normal);
    vec2 lobes = sqrt(sharpness) * pow(max(vec2(dot(mirrored, to_sun), dot(mirrored, to_lamp(haze))), 0.0), vec2(sharpness));
    return SUN * lobes.x * sunlight * daylight * exposure.sun + LAMP * lobes.y * lamplight(haze) * exposure.open;
}

// The mirrors in a silver skin stand nearly upright whatever the body's curve, so a whole flank flashes at once.
vec3 mirror_normal_of(vec3 normal, vec3 body_up) {
    const float FLATTENING = 0.78;
    return normalize(normal - body_up * dot(normal, body_up) * FLATTENING * saturated(2.0 * shine - 0.6));
}
