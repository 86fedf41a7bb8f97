// Creatures' meshes. They are lit for each pixel, or with PER_VERTEX, if they are far off or the quality is low, for
// each vertex. With SHEER, clear pixels are dropped.

// Its colours, multiplied by its alpha.
uniform sampler2D skin;
// How opaque the trunk is, how bright its highlights are, and how much its colour shifts with the angle.
uniform float opacity;
uniform float wetness;
uniform float iridescence;

// At the centroid, or a sliver at the outline would sample far outside itself, and sparkle.
centroid varying vec3 on_skin;

// The light that multiplies the skin's colour, and the light that is added to it.
struct Lit {
    vec3 tinted;
    vec3 added;
    // From 0 where it faces the eye to 1 at its outline.
    float edge;
};

// `thin` is how much of the light behind it comes through.
Lit light_body(vec3 world, vec3 normal, vec3 mirror_normal, float silver, float thin, Haze haze, Exposure exposure) {
    // Slime is barely denser than water, so it mirrors little until the angle is glancing.
    const float SLIME = 0.012, GLANCING = 0.2, GLINT = 0.5;
    // A jelly glows most where the eye looks along it, and faintly even at night.
    const float JELLY_GLOW = 0.22, JELLY_RIM = 1.3, OWN_LIGHT = 0.12;
    vec3 daylight = down_to(world.y), beam = sunlight * daylight * exposure.sun, mirrored = reflect(haze.ray, normal);
    float edge = 1.0 - min(abs(dot(normal, haze.ray)), 1.0), clear = 1.0 - opacity;
    float fresnel = SLIME + GLANCING * squared(squared(edge));

    // At its very outline a mirror would catch the sky in single pixels.
    vec3 tinted = light_on_skin(normal, mirror_normal, silver * (1.0 - squared(squared(edge))), haze, daylight, exposure) * (1.0 - fresnel) * (1.0 - 0.7 * clear);
    vec3 backlight = beam * 0.6 + ambient(UP, daylight, exposure.open);
    tinted += backlight * (thin + clear * (JELLY_GLOW + JELLY_RIM * edge * edge)) + OWN_LIGHT * clear;
#if PER_VERTEX
    vec3 added = haze.glow * fresnel;
#else
    vec3 added = mirrored_light(mirrored, haze, daylight, exposure) * fresnel;
    added += beam * GLINT * pow(max(dot(mirrored, to_sun), 0.0), 60.0) * (0.25 + shine) * (1.0 - edge);
#endif
    // On a small fish these are lines finer than a pixel, which would only make it look drawn.
    return Lit(tinted, added * clamp(0.1 + 3.0 * length_m, 0.0, 0.7), edge);
}

vec3 plain_mark(vec3 tint, vec3 normal) {
    return tint * tint * (0.8 + 0.5 * normal.y);
}

#if PER_VERTEX
centroid varying Lit lit;
centroid varying float wet_m;
#else
centroid varying vec3 world;
centroid varying vec3 facing;
flat varying vec3 forward;
flat varying vec3 body_up;
// w is 1 for the x-ray's plain colour.
flat varying vec4 tint;
centroid varying vec3 wet_sun_open;
centroid varying vec3 through;
centroid varying vec3 glow;
// Before it is bent: the point, and how far up its normal points.
centroid varying vec4 at_rest;
// Its length in metres, where its eyes look, and how far open its gills are.
flat varying vec4 size_gaze_gills;
#endif

#if VERTEX
void main() {
    Creature it = creature(gl_InstanceID);
    vec3 way, placed = body_point(it, way);
    Haze haze = haze_to(placed);
    Exposure exposure = exposure_of(it, placed);
    on_skin = vec3(place, part);
#if PER_VERTEX
    way = normalize(part <= TRUNK ? way : faceforward(way, haze.ray, way));
    // A coarse mesh has few vertices on its flank, so those along its back and belly mirror as the flank does.
    vec3 mirror_normal = mirror_normal_of(way + faceforward(it.axes[2], haze.ray, it.axes[2]), it.axes[1]);
    lit = light_body(placed, way, mirror_normal, shine * shine, part <= TRUNK ? 0.0 : 0.1, haze, exposure);
    wet_m = it.marked ? 0.0 : haze.wet_m;
    lit.tinted *= it.marked ? vec3(0.0) : it.tint * haze.through;
    lit.added = it.marked ? plain_mark(it.tint, way) : lit.added * haze.through + haze.glow;
#else
    world = placed;
    facing = way;
    forward = it.axes[0];
    body_up = it.axes[1];
    tint = vec4(it.tint, it.marked);
    wet_sun_open = vec3(haze.wet_m, exposure.sun, exposure.open);
    through = haze.through;
    glow = haze.glow;
    at_rest = vec4(point, normal.y);
    size_gaze_gills = vec4(it.size_m, gaze(it), gill_opening(it));
#endif
    gl_Position = projection * vec4(placed, 1.0);
}
#else
// The skin's colour, not yet linear, and its alpha.
vec4 paint_here() {
    const float FIN_RAYS = 8.0;
    vec4 paint = texture(skin, on_skin.xy, -0.4);
    paint.rgb /= max(paint.a, 0.01);
#ifdef MODEL
    paint *= vertex_colour;
#endif
    float outward = on_skin.x;
    if (on_skin.z > SHEET + 0.5) {
        paint = vec4(fins.rgb, mix(1.0, fins.a, min(outward * 2.0 + 1.0 - opacity, 1.0)));
        paint.a *= opacity < 1.0 ? 0.9 - 0.75 * outward : 1.0;
        if (on_skin.z < LIMB - 0.5) {
            // A paired fin has rays, and grows out of the skin with no edge.
            float ray = step(fins.a, 0.99) * wave(on_skin.y * FIN_RAYS);
            paint.rgb *= (1.0 - ray * (0.05 + 0.3 * (1.0 - fins.a))) * (0.78 + 0.17 * outward);
            paint.a *= smoothstep(0.0, 0.3, outward) * (1.0 + 0.5 * ray * (1.0 - fins.a));
        }
    }
    return paint;
}

float alpha_of(vec4 paint, Lit lit) {
    return saturated(paint.a * (on_skin.z < SHEET - 0.5 ? mix(opacity * opacity, 1.0, lit.edge * lit.edge) : 1.0));
}

#if PER_VERTEX
void main() {
    vec4 paint = paint_here();
#if SHEER
    if (paint.a < 0.04) discard;
#endif
    vec3 light = clamp(paint.rgb * paint.rgb * lit.tinted + lit.added, 0.0, BRIGHTEST);
#if LOW
    pixel = vec4(tone_map(light), alpha_of(paint, lit));
#else
    pixel = vec4(light + shafts_before(wet_m), alpha_of(paint, lit));
#endif
}
#else
// How the skin tilts, forward and up, where its painted gills and markings stand out in relief.
vec2 paint_relief() {
    const float PAINT_RELIEF = 0.7;
    vec2 texel = max(1.5 / vec2(textureSize(skin, 0)), fwidth(on_skin.xy));
    vec2 tilt = PAINT_RELIEF * vec2(
        texture(skin, on_skin.xy + vec2(texel.x, 0.0)).g - texture(skin, on_skin.xy - vec2(texel.x, 0.0)).g,
        0.3 * (texture(skin, on_skin.xy + vec2(0.0, texel.y)).g - texture(skin, on_skin.xy - vec2(0.0, texel.y)).g));
    // Not where the skin is too coarse to show it, nor at its clear edge.
    return tilt * saturated(1.5 - 90.0 * texel.x) * smoothstep(0.9, 1.0, texture(skin, on_skin.xy, 2.0).a);
}

// The surface of a painted body, with all the detail that a pixel of this size can show.
Surface painted_surface(vec3 ray, float pixel_size) {
    const float HIDE_SHARPNESS = 26.0, PAIRED_FIN_RAYS = 8.0, UNDER_DOME = 0.22;
    Surface surface = Surface(paint_here(), paint_relief(), 0.0, HIDE_SHARPNESS, wetness, 0.0, float(on_skin.z < SHEET - 0.5));
    add_grain(surface, at_rest.xyz, at_rest.w);
    surface.tilt *= on_skin.z < SHEET + 0.5 ? opacity : 0.0;
    vec2 at = vec2(0.5 - at_rest.x, at_rest.y);
    if (on_skin.z < EYEBALL + 0.5) {
        surface = Surface(surface.paint, vec2(0.0), 0.0, 50.0, 4.0 * resolved(0.01, pixel_size), 1.0, 1.0);
    } else if (on_skin.z < SHEET - 0.5) {
        // Near the back and the belly, the way round the body is longer than the way up it.
        add_scales(surface, at, at.y + 0.03 * at_rest.w * squared(squared(at_rest.w)), pixel_size);
        add_gill_cover(surface, at, size_gaze_gills.w, pixel_size);
        add_eye(surface, at, size_gaze_gills.yz - UNDER_DOME * vec2(dot(ray, forward), dot(ray, body_up)), pixel_size);
    } else if (on_skin.z < SHEET + 0.5) {
        add_flat_fin_rays(surface, at, pixel_size);
    } else if (on_skin.z < LIMB - 0.5) {
        add_rays(surface, on_skin.y * PAIRED_FIN_RAYS, 0.004 + 0.01 * on_skin.x, smoothstep(0.5, 1.0, on_skin.x), vec2(0.0, 1.0), pixel_size);
    }
    return surface;
}

// The normal of the side that shows. On a closed body, a blended normal may point away from the eye although its
// triangle does not. That one is only tilted, since turning it over would draw a line on the skin.
vec3 toward_eye(vec3 normal, vec3 ray, bool trunk) {
#ifdef MODEL
    // An artist's triangles may go either way round.
    bool is_inside = dot(normal, ray) > 0.3;
#else
    // A trunk's triangles go clockwise seen from outside.
    bool is_inside = dot(normal, ray) > 0.0 && (gl_FrontFacing || !trunk);
#endif
    normal = is_inside ? -normal : normal;
    return normalize(normal - 0.99 * ray * max(dot(normal, ray), 0.0));
}

void main() {
    // How far a colour can shift, as that of a film of oil does.
    const float FILM = 0.31;
    Haze haze = Haze(normalize(world - eye), wet_sun_open.x, through, glow);
    bool trunk = on_skin.z < SHEET - 0.5;
    vec3 normal = toward_eye(normalize(facing), haze.ray, trunk);
    float pixels_long = size_gaze_gills.x / (pixel_rad * distance(world, eye)), squareness = abs(dot(normal, haze.ray));
#ifdef MODEL
    float smoothness = 1.0 - mapped_roughness();
    Surface surface = Surface(paint_here(), vec2(0.0), 0.0, 6.0 + 120.0 * squared(smoothness), 0.6 * wetness * smoothness, 0.0, 1.0);
    normal = mapped_normal(normal, world);
#else
    Surface surface = painted_surface(haze.ray, 1.0 / (pixels_long * max(squareness, 0.2)));
    // A bony fish's trunk flattens into its tail, or the light would change in a step there.
    float flattened = trunk && gill_section.y > 0.0 ? 0.9 * smoothstep(0.07, 0.0, fin_hubs[3].w - (0.5 - at_rest.x)) : 0.0;
    normal = normalize(normal - body_up * (flattened * dot(normal, body_up)));
#endif
    vec4 paint = surface.paint;
#if SHEER
    if (paint.a < 0.04) discard;
#endif
    vec3 round_girth = cross(normal, forward);
    vec3 bump = forward * surface.tilt.x + round_girth * sign(dot(round_girth, body_up)) * surface.tilt.y;
    vec3 mirror_normal = normalize(mirror_normal_of(normal, body_up) + bump);
    normal = normalize(normal + bump);

    float thin = (1.0 - surface.flesh) * mix(0.22, 0.9, 1.0 - min(paint.a, 1.0)) * step(fins.a, 0.99) * opacity;
    float skin_share = mix(0.35, 1.0 - surface.eye, surface.flesh), silver = shine * shine * skin_share;
    // Caustics that fell straight down would only band a flank, so they are read as if from higher up and in front.
    float dapple = mix(1.0, focus(vec3(1.7 * world.x, 0.0, 1.7 * (world.z - world.y)), -0.6), saturated(0.5 + 1.3 * normal.y));
    Exposure exposure = Exposure(saturated(wet_sun_open.y) * dapple, wet_sun_open.z);
    Lit lit = light_body(world, normal, mirror_normal, silver, thin, haze, exposure);

    float film = 0.9 * dot(mirror_normal, haze.ray) + 0.55 * dot(normal, body_up) + 0.4 * (0.5 - at_rest.x) + surface.film;
    vec3 albedo = paint.rgb * paint.rgb * tint.rgb * (1.0 + FILM * iridescence * skin_share * cos(TAU * (film + vec3(0.0, 0.33, 0.67))));
    // On a small fish, or at the outline, a highlight would be a speck that comes and goes.
    float gloss = surface.gloss * smoothstep(50.0, 200.0, pixels_long) * smoothstep(0.1, 0.4, squareness);
    vec3 added = lit.added * (1.0 - 0.5 * surface.eye) + gloss * wet_highlights(normal, surface.sharpness, haze, down_to(world.y), exposure);
    vec3 light = seen_through(haze, albedo * lit.tinted + added * mix(0.3, 1.0, surface.flesh));
    pixel = vec4(tint.w > 0.5 ? plain_mark(tint.rgb, normal) : light, alpha_of(paint, lit));
}
#endif
#endif
