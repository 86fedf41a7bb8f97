// Drifting motes and rising bubbles. Each is worked out from its number and the clock, so there is nothing to store.

// The first this many are bubbles.
uniform int bubbles;
// The box that they fill.
uniform vec3 motes_min;
uniform vec3 motes_size;

#if VERTEX
// In a tank that wraps, the copy of a point that is nearest the eye.
vec3 nearest_copy(vec3 at) {
    at.x -= period_m > 0.0 ? period_m * round((at.x - eye.x) / period_m) : 0.0;
    return at;
}

// They leave each vent in bursts, and wobble, spread and swell as they rise.
void draw_bubble(int number, vec3 own) {
    const int VENTS = 4;
    const float RISE_S = 8.4, BURSTS = 4.0, WOBBLE_M = 0.012, SPREAD_M = 0.2;
    float vent = float(number % VENTS);
    float risen = fract(cycle(RISE_S - 0.3 * vent) + floor(own.x * BURSTS) / BURSTS + own.y * 0.13);
    vec3 at = motes_min + motes_size * vec3(mix(0.19, 0.81, (vent + 0.5) / float(VENTS)), 0.0, 0.0);
    at.yz = vec2(risen * surface_m, motes_min.z * mix(0.25, 0.65, fract(0.38 * vent + 0.2)));
    at.xz += (own.yz - 0.5) * SPREAD_M * (0.1 + risen) + WOBBLE_M * vec2(swing(0.77, own.z), swing(0.89, own.y));
    float radius_m = mix(0.0015, 0.008, own.z * own.z * own.z) * (0.8 + 0.5 * risen);
    draw_speck(nearest_copy(at), radius_m, skylight * down_to(at.y) * 0.7 * saturated(min(risen, 1.0 - risen) * 20.0), 1.0);
}

// A mote sinks slowly and goes with the current. It shines where a shaft of sun catches it.
void draw_mote(vec3 own) {
    const float IN_SUN = 0.42, IN_SHADE = 0.07, MEANDER_M = 0.02, USUAL_DEPTH_M = 4.0;
    float crossings = round(current.x * CLOCK_PERIOD_S / motes_size.x) + 1.0, sinkings = 1.0 + floor(own.x * 3.0);
    vec3 share = fract(own + clock * vec3(crossings, -sinkings, 0.0)), at = motes_min + motes_size * share;
    at.xy += MEANDER_M * vec2(swing(17.0, own.y * 7.0), swing(23.0, own.z * 7.0));
    at.x += surge * SURGE_PERIOD_S / TAU * share.y * swing(SURGE_PERIOD_S, -tiled(at.xz, SURGE_LENGTH_M).x - 0.25);
    // Deeper water is seen from farther off, so it has larger motes.
    float radius_m = mix(0.0007, 0.0026, squared(squared(fract(own.x * 97.0)))) * max(surface_m / USUAL_DEPTH_M, 1.0);
    // It fades at the ends of its path, and brightens and dims as it turns over.
    vec2 inside = min(share.xy, 1.0 - share.xy);
    float strength = saturated(min(period_m > 0.0 ? 1.0 : inside.x, inside.y) * 20.0) * (0.6 + 0.4 * swing(6.0, own.x * 13.0));
    at = nearest_copy(at);
    draw_speck(at, radius_m, strength * down_to(at.y) * (sunlight * IN_SUN * sun_share(at, 0.5) + skylight * IN_SHADE), 0.0);
}

void main() {
    int number = gl_VertexID / 3;
    vec3 own = chances(uint(number));
    if (number < bubbles) {
        draw_bubble(number, own);
    } else {
        draw_mote(own);
    }
}
#endif
