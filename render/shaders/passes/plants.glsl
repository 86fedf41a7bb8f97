// Tall plants, blade by blade. Much of what the eye gets has come through the blades.

centroid varying vec3 world;
centroid varying vec3 facing;
centroid varying vec4 blade;
flat varying vec3 tissue;
centroid varying float sun;
centroid varying float wet_m;
centroid varying vec3 through;
centroid varying vec3 glow;

#if VERTEX
void main() {
    world = plant_point(facing);
    Haze haze = haze_to(world);
    wet_m = haze.wet_m;
    through = haze.through;
    glow = haze.glow;
    blade = place;
    sun = sun_share(world, 0.6) * sun_on(world, 0.6);
    tissue = colour;
    gl_Position = projection * vec4(world, 1.0);
}
#else
void main() {
    const float CORRUGATION = 1.4, FURROW_TILT = 0.3, STALK_REFLECTS = 0.5, BLADE_REFLECTS = 0.13, SHEEN = 0.3, SKY_BEHIND = 0.55;
    // What one blade stops goes on to light the others.
    const float SUN_LEFT_IN_SHADE = 0.09;
    Haze haze = Haze(normalize(world - eye), wet_m, through, glow);
    float along = saturated(blade.x), thinness = blade.z, open = saturated(blade.w);
    vec3 normal = faceforward(normalize(facing), haze.ray, facing);
    vec4 wrinkles = texture(noise_map, vec2(along * 1.5 + thinness * 9.0, blade.y * 0.21 + thinness * 31.0));
    // Furrows wander along the blade. They fade before they get too fine for the pixels.
    float furrows = 3.0 * blade.y + 2.5 * wrinkles.r + 0.5 * sin(38.0 * along + 4.0 * blade.y);
    float furrow = sin(TAU * furrows) * saturated(1.5 - 3.0 * fwidth(furrows));
    normal = normalize(normal + (wrinkles.bab - 0.5) * CORRUGATION + UP * FURROW_TILT * furrow);

    // A blade is thinnest toward its edges and its tip, and old ones are darker and browner.
    float leaf = saturated(along * 7.0), edge = squared(blade.y);
    float thin = leaf * (0.3 + 1.1 * thinness * thinness) * (0.55 + 0.7 * edge + 0.25 * along) * (0.1 + 1.2 * wrinkles.g + 0.6 * wrinkles.a + 0.16 * furrow);
    vec3 albedo = tissue.rgb * mix(vec3(0.75, 0.98, 1.2), vec3(1.08, 0.86, 0.7), fract(thinness * 17.0)) * (0.75 + 0.5 * wrinkles.r);

    vec3 daylight = down_to(world.y);
    vec3 beam = sunlight * daylight * mix(SUN_LEFT_IN_SHADE, 1.0, saturated(sun)) * mix(0.2, 1.0, open * open) * mix(1.0, focus(world, 0.5), 0.7);
    float sunward = dot(normal, to_sun), sky = mix(0.3, 1.0, open) * mix(0.55, 1.0, saturated(sun));
    vec3 front = beam * max(sunward, 0.0) + ambient(normal, daylight, sky) + lamplight(haze) * open * saturated(dot(normal, to_lamp(haze)));
    vec3 behind = beam * (0.12 + 1.1 * max(-sunward, 0.0)) + 0.5 * ambient(-normal, daylight, sky);
    // Wet blades mirror the bright water above them at a glancing angle.
    float glancing = squared(squared(1.0 + dot(normal, haze.ray)));
    vec3 sheen = open_water(reflect(haze.ray, normal)) * (0.03 + glancing) * SHEEN * sky;
    // Light that has come through a blade is amber. Deep in the forest, less of it is left.
    const vec3 AMBER = vec3(1.05, 0.92, 0.5);
    // The canopy is seen against the sky, which shines through it from all round.
    float against_sky = squared(squared(saturated(world.y / surface_m)));
    behind += skylight * daylight * SKY_BEHIND * (0.18 + against_sky) * mix(0.25, 1.0, open);
    behind *= AMBER * saturated(0.45 + through.g);
    pixel = vec4(seen_through(haze, albedo * (mix(STALK_REFLECTS, BLADE_REFLECTS, leaf) * front + thin * behind) + sheen), 1.0);
}
#endif
