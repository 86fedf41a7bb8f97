// What every shadow caster shares. It is drawn as the sun sees it, and blocks each level of the map below it.

// The share of the sun that one face of it stops.
uniform float blocking;
varying float caster_level;

#if VERTEX
void cast_from(vec3 point) {
    caster_level = point.y / surface_m * SUN_LEVELS;
    gl_Position = vec4(in_sun_map(point), 0.0, 1.0);
}
#elif defined RELIEF
// The relief holds only heights.
void block(float share) {
    pixel = vec4(caster_level / SUN_LEVELS * surface_m);
}
#else
layout(location = 1) out vec4 upper_pixel;

void block(float share) {
    // The sand is under everything, even what lies on it.
    pixel = share * vec4(1.0, clamp(caster_level - LOWER_LEVELS.yzw, 0.0, 1.0));
    upper_pixel = share * clamp(caster_level - 4.0 - LOWER_LEVELS, 0.0, 1.0);
}
#endif
