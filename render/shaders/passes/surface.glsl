// The surface from below: the sky in Snell's window, and a mirror all round it.

// The usual slope of the waves.
uniform float wave_slope;
varying vec3 world;

#if VERTEX
void main() {
    world = vec3(eye.x, surface_m, eye.z);
    world.xz += HORIZON_VISIBILITIES * visibility_m * (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0);
    gl_Position = projection * vec4(world, 1.0);
}
#else
const vec3 ZENITH = vec3(0.08, 0.36, 0.72), HORIZON = vec3(0.9, 1.25, 1.25), CLOUD = vec3(0.9, 1.2, 1.2);

// The sky along a ray that has left the water.
vec3 sky(vec3 way) {
    const float AUREOLE = 0.5, DISC = 30.0;
    float near_sun = lobe(way, refract(to_sun, -UP, REFRACTIVE_INDEX));
    float cloud = smoothstep(0.45, 0.7, textureLod(noise_map, 0.3 * way.xz / (way.y + 0.25) + 0.37, 1.0).r);
    return skylight * mix(mix(HORIZON, ZENITH, sqrt(saturated(way.y))), CLOUD, cloud) + sunlight * (AUREOLE * near_sun * near_sun + DISC * pow(near_sun, 30.0));
}

void main() {
    // The swell is the same waves, this many times as long, and the finest ripples are as many times as short.
    const float SWELL = 3.3;
    // On the faces of the waves that tip toward the eye, ripples too small to draw let the sky through.
    const float GLITTER_SKY = 0.4, GLITTER_SUN = 8.5;
    Haze haze = haze_to(world);
    vec2 slope = texture(wave_slopes, in_waves(world.xz), LOW ? -0.5 : -1.6).xy;
#if !LOW
    slope = 0.7 * slope + 0.55 * texture(wave_slopes, tiled(world.xz, wave_tile_m / SWELL), -1.6).xy + 0.5 * texture(wave_slopes, tiled(world.xz, SWELL * wave_tile_m), -1.0).xy;
#endif
    vec3 normal = normalize(vec3(-slope.x * wave_slope, 1.0, -slope.y * wave_slope));
    float steepness = dot(haze.ray, normal);
#if LOW
    vec3 light = open_water(haze.ray) * saturated(1.15 - 1.3 * steepness);
#else
    // At a glancing angle the mirror shows the bright water just under the surface, and at a steep one the deep.
    const float MIRROR_LIFT = 0.5;
    vec3 light = open_water(normalize(reflect(haze.ray, normal) + MIRROR_LIFT * UP));
#endif
    float sunward = lobe(haze.ray, glow_axis);
    float tipped = steepness - haze.ray.y, glitter = min(0.1 * exp(13.0 * tipped), 2.2);
#if !LOW
    // Where the mirror ends, a bright rim runs round each glimpse of the sky.
    const float MIRROR_ENDS = 0.075, RIM = 0.016;
    float rim = RIM + 0.6 * fwidth(tipped), from_rim = (tipped - MIRROR_ENDS) / rim;
    glitter = 0.6 * glitter + 0.6 * sqrt(RIM / rim) * exp(-from_rim * from_rim);
#endif
    glitter *= WATER_GLITTER * choppiness * smoothstep(0.08, 0.26, haze.ray.y);
    light += glitter * (GLITTER_SKY * skylight + GLITTER_SUN * sunlight * sunward * squared(sunward) * smoothstep(0.7, 0.2, haze.ray.y));
#if LOW
    vec3 overhead = skylight * mix(HORIZON, ZENITH, saturated((steepness - WINDOW_EDGE) * 4.0));
    light = mix(light, overhead + sunlight * squared(squared(squared(lobe(haze.ray, to_sun)))), saturated((steepness - WINDOW_EDGE) * 20.0));
    pixel = with_shafts(tone_map(light * haze.through + haze.glow) + dither(), haze.wet_m);
#else
    // Fresnel's law, in Schlick's form, by the angle in the air.
    vec3 outside = refract(haze.ray, -normal, REFRACTIVE_INDEX);
    float mirrored = pow(1.0 - saturated(dot(outside, normal)), 5.0);
    pixel = vec4(seen_through(haze, mix(sky(outside), light, mirrored)), 1.0);
#endif
}
#endif
