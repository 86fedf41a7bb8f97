// What shows of a painted body only from close by: its scales or its hide, the rays of its fins, its gill cover and
// its eye. Each fades out before it is small enough to shimmer, and is then not worked out at all.
//
// `at` is (along from the nose, up), and `pixel_size` is how much of the skin a pixel covers, both in body lengths.

#if !VERTEX && !PER_VERTEX
// How plainly its scales show, and how much of the length each takes.
uniform vec2 scales;
// How plainly its fins' rays show. For up to three standing fins and then the tail: the box round each; and where its
// rays would meet, how far they reach from there, and where the trunk ends.
uniform float fin_rays;
uniform mat4 fin_boxes;
uniform mat4 fin_hubs;
// The middle of the trunk at the gills, and half its height there. That is 0 if it has no gill cover.
uniform vec2 gill_section;
uniform vec3 iris_colour;

struct Surface {
    // Its colour, not yet linear, and its alpha.
    vec4 paint;
    // How it tilts forward and up.
    vec2 tilt;
    // How far its iridescence is out of step with the skin's around it.
    float film;
    // How sharp its highlights are, as the power of a cosine; and how bright.
    float sharpness;
    float gloss;
    // How much of it is an eye, and how much is flesh rather than fin.
    float eye;
    float flesh;
};

// From 0, for a feature that is too few pixels large to be drawn steadily, to 1.
float resolved(float size, float pixel_size) {
    return smoothstep(2.5, 6.0, size / pixel_size);
}

// 1 inside an edge and 0 outside it, with a pixel between.
float inside(float depth, float pixel_size) {
    return saturated(0.5 + depth / pixel_size);
}

// How far behind the edge of the gill cover a point is. The painter draws the same line.
float behind_gill(vec2 at) {
    float up = gill_section.y > 0.0 ? (at.y - gill_section.x) / gill_section.y : 0.0;
    return at.x - (eye_spot.x + 0.11 - 0.045 * up * up);
}

// Scales are discs in offset columns, and each lies over those behind it. `girth` is measured round the body.
void add_scales(inout Surface surface, vec2 at, float girth, float pixel_size) {
    const float RADIUS = 0.6, CURVE = 0.16, OWN_TILT = 0.13, OWN_TONE = 0.07, SHADOW = 0.15, RIM = 0.05;
    // The steps to the next scale in the same row and in the same column.
    const vec2 PITCH = vec2(1.55, 1.3);
    float shown = scales.x * resolved(scales.y, pixel_size) * smoothstep(0.002, 0.016, behind_gill(at));
    shown *= smoothstep(0.0, 0.04, fin_hubs[3].w - at.x);
    if (shown == 0.0) return;
    // The columns bow round the body, and the scales shrink toward the tail.
    vec2 grid = vec2(at.x * (0.85 + 0.3 * at.x) + 0.55 * girth * girth, girth * (0.88 + 0.35 * at.x * at.x)) / (PITCH * scales.y);
    float blur = 1.1 * pixel_size / scales.y, from_upper = 1.0, from_edge = -1.0;
    vec2 within, cell;
    for (int nth = -1; nth < 3 && from_edge < 0.0; nth++) {
        cell.x = ceil(2.0 * (grid.x - RADIUS)) + float(nth);
        float stagger = fract(0.5 * cell.x);
        cell.y = round(grid.y - stagger);
        within = grid - vec2(0.5 * cell.x, cell.y + stagger);
        from_edge = RADIUS - length(within);
        from_upper = from_edge < 0.0 ? min(from_upper, -from_edge) : from_upper;
    }
    // What is a scale's own fades at its border, so that no step is sharper than a pixel.
    float whole = shown * smoothstep(0.0, blur, min(from_edge, from_upper));
    vec3 own = chances(ivec3(cell, 0)) - 0.5;
    surface.tilt += whole * (OWN_TILT * own.xy + CURVE * vec2(0.35 - within.x, within.y));
    surface.film += whole * (0.3 * own.z + 0.25 * within.x);

    float shade = smoothstep(0.2 + blur, 0.0, from_upper), rim = smoothstep(0.16, 0.04, from_edge) * whole;
    float tone = shown * (0.3 * SHADOW - SHADOW * max(shade, smoothstep(blur, 0.0, from_edge))) + RIM * rim + OWN_TONE * own.z * whole;
    surface.paint.rgb *= 1.0 + tone;
    surface.sharpness = mix(surface.sharpness, min(0.8 * squared(scales.y / pixel_size), 110.0), shown);
    surface.gloss *= 1.0 + 0.9 * own.x * whole - 0.6 * shown * shade;
}

// A fine grain, which breaks up a highlight. It is laid on from the side and from above.
void add_grain(inout Surface surface, vec3 in_body, float upward) {
    const float GRAIN = 0.1, REPEATS = 4.3;
    vec2 side = texture(noise_map, in_body.xy * REPEATS).ba, above = texture(noise_map, in_body.xz * REPEATS).ba;
    surface.tilt += GRAIN * (mix(side, above, smoothstep(0.5, 0.85, abs(upward))) - 0.5);
}

// A plate with a bright edge, which lifts off a dark slit as the fish breathes.
void add_gill_cover(inout Surface surface, vec2 at, float opening, float pixel_size) {
    const vec3 GILLS = vec3(0.2, 0.05, 0.06);
    float behind = behind_gill(at), up = (at.y - gill_section.x) / max(gill_section.y, 1e-4);
    float shown = resolved(0.02, pixel_size) * smoothstep(0.95, 0.45, abs(up + 0.15)) * float(gill_section.y > 0.0);
    float slit = inside(behind, pixel_size) * smoothstep(0.002 + 0.005 * opening + pixel_size, 0.0, behind);
    float on_cover = inside(-behind, pixel_size), lip = on_cover * smoothstep(-0.014, 0.0, behind);
    surface.paint.rgb = mix(surface.paint.rgb * (1.0 + 0.06 * shown * lip), GILLS * surface.paint.g, 0.6 * shown * slit);
    // A second, smaller plate lies in front of it.
    surface.tilt.x += shown * (0.1 * smoothstep(0.009, 0.0, abs(behind + 0.04 - 0.012 * up * up)) - 0.22 * lip);
    surface.film += 0.5 * shown * on_cover * smoothstep(-0.08, 0.0, behind);
}

// Stiff rays with a pleated membrane between them. `number` counts rays, which are `spacing` apart here. Past
// `forked` of the way from 0 to 1, each is two.
void add_rays(inout Surface surface, float number, float spacing, float forked, vec2 across, float pixel_size) {
    float shown = fin_rays * (1.0 - surface.flesh) * resolved(0.8 * spacing, pixel_size), aside = fract(number + 0.5) - 0.5;
    float from_ray = abs(abs(aside) - 0.2 * forked), blur = pixel_size / spacing;
    float ray = smoothstep(0.15 - 0.06 * forked + blur, 0.03 - blur, from_ray), sheer = 1.0 - min(surface.paint.a, 1.0);
    surface.paint.rgb *= 1.0 + shown * (0.07 - 0.26 * ray);
    surface.paint.a *= 1.0 + shown * min(2.0 * sheer + 0.25 * step(fins.a, 0.99), 1.0) * (0.75 * ray - 0.3);
    surface.tilt += shown * 0.3 * wave(number - 0.25) * across;
}

void add_flat_fin_rays(inout Surface surface, vec2 at, float pixel_size) {
    // The painter's, whose soft rays these sharpen.
    const float RAYS_PER_RAD = 70.0 / TAU;
    const float WIDEST_SPACING = 0.024, TAIL_FAN = 1.5;
    // The tail's box may overlap the others, so it has only the part of it that its rays fan over.
    vec2 from_tail = at - fin_hubs[3].xy, tail_size = max(fin_boxes[3].zw - fin_hubs[3].xy, fin_hubs[3].xy - fin_boxes[3].xy);
    bool in_fan = abs(from_tail.y) * tail_size.x < TAIL_FAN * tail_size.y * from_tail.x;
    int nearest = 0;
    float deepest = -1.0;
    for (int fin = 0; fin < 4; fin++) {
        vec2 depths = min(at - fin_boxes[fin].xy, fin_boxes[fin].zw - at);
        float depth = fin < 3 ? min(depths.x, depths.y) : min(depths.x, depths.y) * (in_fan ? 9.0 : 0.01);
        nearest = depth > deepest ? fin : nearest;
        deepest = max(depth, deepest);
    }
    vec2 from_hub = at - fin_hubs[nearest].xy;
    float reach = length(from_hub), forked = smoothstep(0.62, 0.95, reach / fin_hubs[nearest].z);
    // A large fin has more rays between those. The trunk's flesh runs a little way into the tail.
    float between = ceil(0.8 * fin_hubs[nearest].z / RAYS_PER_RAD / WIDEST_SPACING);
    float number = between * (atan(from_hub.y, from_hub.x) * RAYS_PER_RAD - 0.25);
    surface.flesh = nearest == 3 ? smoothstep(0.045, 0.0, at.x - fin_hubs[3].w) * smoothstep(0.75, 0.4, abs(from_hub.y) / reach) : 0.0;
    add_rays(surface, number, reach / RAYS_PER_RAD / between, forked, from_hub.yx / reach, pixel_size);
    // Away from any fin, the sheet is only the trunk's paint, which would show as a bright line along its edge.
    surface.paint.a *= float(deepest > -0.003 || gill_section.y == 0.0);
}

// A fibrous iris and a pupil lie under a clear dome, so they seem to follow whoever looks. `looking` is in radii.
void add_eye(inout Surface surface, vec2 at, vec2 looking, float pixel_size) {
    const float PUPIL = 0.56, DOME = 1.15, CATCHLIGHT = 7.0;
    vec2 from_middle = (at - eye_spot.xy) / eye_spot.z * vec2(-1.0, 1.0);
    float radius = length(from_middle), blur = 1.3 * pixel_size / eye_spot.z;
    if (eye_spot.w == 0.0 || radius > 1.4) return;
    float shown = resolved(1.3 * eye_spot.z, pixel_size), on_eye = inside(1.02 - radius, blur);

    vec2 from_pupil = from_middle - looking * saturated(2.2 - 2.2 * radius);
    float out_from_pupil = length(from_pupil), angle = atan(from_pupil.y, from_pupil.x) / TAU;
    float fibres = (wave(17.0 * angle + 0.4 * wave(5.0 * angle)) + wave(29.0 * angle + out_from_pupil)) * resolved(0.2, blur);
    // It is bright round the pupil and dark at its rim, and the brow shades it.
    vec3 iris = iris_colour * (0.8 + 0.035 * fibres + 0.3 * smoothstep(PUPIL + 0.16, PUPIL + 0.04, out_from_pupil));
    iris *= mix(vec3(1.0), vec3(0.66, 0.6, 0.5), smoothstep(0.1, 0.8, from_middle.y)) * (1.0 - 0.68 * smoothstep(0.76, 1.0, radius));
    vec3 colour = mix(iris, vec3(0.015, 0.02, 0.035), inside(PUPIL - out_from_pupil, blur));

    surface.paint.rgb = mix(surface.paint.rgb, colour, shown * on_eye);
    vec2 socket = -0.3 * from_middle * smoothstep(1.4, 1.05, radius);
    surface.tilt = mix(surface.tilt * smoothstep(1.1, 1.4, radius) + socket * shown, DOME * from_middle, on_eye);
    surface.sharpness = mix(surface.sharpness, clamp(0.5 / squared(blur), 25.0, 70.0), on_eye);
    surface.gloss = mix(surface.gloss, CATCHLIGHT * shown * mix(0.35, 1.0, resolved(0.3, blur)), on_eye);
    surface.eye = on_eye;
}
#endif
