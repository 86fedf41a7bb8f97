// At low quality, the rigid scenery, from a picture of it that was drawn once.

// Its colours at noon, multiplied by how much of each pixel it covers; and its depths.
uniform sampler2D backdrop;
uniform sampler2D backdrop_depths;
uniform vec3 share_of_noon;
// The target's size, and how far the backdrop reaches past it.
uniform vec2 backdrop_pixels;
uniform int backdrop_margin;
#ifdef FAR
// From this target's clip space to the world.
flat varying mat4 unprojection;
#endif

#if VERTEX
// A corner of a strip that has something in it, in pixels.
in vec2 corner;

void main() {
    gl_Position = vec4(2.0 * (corner - float(backdrop_margin)) / backdrop_pixels - 1.0, 0.0, 1.0);
#ifdef FAR
    unprojection = inverse(projection);
#endif
}
#else
void main() {
    vec4 paint = texelFetch(backdrop, ivec2(gl_FragCoord.xy) + backdrop_margin, 0);
    float depth = texelFetch(backdrop_depths, ivec2(gl_FragCoord.xy) + backdrop_margin, 0).r;
    vec3 colour = paint.rgb / max(paint.a, 0.01);
#ifdef DIMMED
    colour = tone_map(before_tone_map(colour) * share_of_noon);
#endif
#ifdef FAR
    vec4 point = unprojection * (2.0 * vec4(gl_FragCoord.xy / backdrop_pixels, min(depth, 0.9999), 1.0) - 1.0);
    vec3 way = point.xyz / point.w - eye;
    colour = with_shafts(colour, length(way) - dry_m(normalize(way))).rgb;
#endif
    pixel = vec4(colour, paint.a);
    gl_FragDepth = depth;
}
#endif
