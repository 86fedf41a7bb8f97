// A distant creature on a card that faces the eye, with one draw for all. In software each triangle
// costs more than its pixels, so at low quality the card is one triangle, painted without the skin.

// For each creature, the same four vectors that its mesh would get.
uniform samplerBuffer creatures;
uniform float half_width;
#if QUALITY > 0
out vec2 on_skin;
// How black skin and white skin would look here, and how much of the card is really covered.
out vec3 black;
out vec4 white;
#else
uniform vec3 back;
uniform vec3 flank;
// From -1 to 1 over the fish's length and height.
noperspective out vec2 on_body;
flat out vec4 paint;
#endif

void main() {
#if QUALITY > 0
    int first = gl_VertexID / 6 * 4, nth = gl_VertexID % 6;
    nth -= nth > 2 ? 2 : 0;
    vec2 corner = 1.0 - 2.0 * vec2(nth >> 1, nth & 1);
#else
    int first = gl_VertexID / 3 * 4, nth = gl_VertexID % 3;
    vec2 corner = nth == 2 ? vec2(-1.0, 0.0) : vec2(1.0, 1.0 - 2.0 * float(nth));
#endif
    vec4 at = texelFetch(creatures, first), heading = texelFetch(creatures, first + 1);
    vec4 gait = texelFetch(creatures, first + 2), tint = texelFetch(creatures, first + 3);

    vec3 ray = at.xyz - eye.xyz;
    float distance = length(ray), size = length_m * at.w;
    ray /= distance;
    mat3 axes = axes_of(heading.xyz, heading.w);
    vec3 across = normalize(cross(ray, axes[1]) + vec3(1e-5)), up = cross(across, ray);
    vec3 along = heading.xyz - ray * dot(heading.xyz, ray);
    // Seen end on, it is as wide as its body and the sweep of its tail.
    float sideways = dot(along, across);
    along += across * (sideways < 0.0 ? -1.0 : 1.0) * max(2.6 * half_width - abs(sideways), 0.0);

    // It is never thinner than a pixel, only fainter, and it has a clear rim for the filter to fade into.
    float pixel_m = eye.w * distance;
#if QUALITY > 0
    vec2 half_size = vec2(0.5 * length(along), half_height) * size, drawn = max(half_size, vec2(0.7 * pixel_m));
    vec2 reach = corner * (drawn + 0.4 * pixel_m);
    on_skin = 0.5 - 0.5 * reach / drawn;
#else
    vec2 half_size = vec2(0.5 * length(along), 0.6 * half_height) * size, drawn = max(half_size, vec2(0.75 * pixel_m));
    on_body = corner * vec2(corner.x > 0.0 ? 0.95 : 1.3, 1.35);
    vec2 reach = on_body * drawn;
#endif
    gl_Position = projection * vec4(at.xyz + normalize(along) * reach.x + up * reach.y, 1.0);

    vec3 side = axes[2] * (dot(axes[2], ray) > 0.0 ? -1.0 : 1.0);
    float wag = gait.z * 0.3 * wave(gait.x + 0.27 * corner.x - 0.25);
    vec3 normal = normalize(side + axes[1] * (0.1 + 0.14 * corner.y) + heading.xyz * (wag + 0.12 * corner.x) - ray * 0.2);
    vec3 through, added;
    haze(ray, distance, through, added);
    vec3 light = light_on(at.xyz, normal, ray, 0.9, tint.a, shine) * tint.rgb * through;
    float covered = half_size.x * half_size.y / (drawn.x * drawn.y);
#if QUALITY > 0
    black = tint.a < 0.0 ? tint.rgb * 0.5 : for_screen(added);
    white = vec4(tint.a < 0.0 ? tint.rgb * 0.8 : for_screen(light + added), covered);
#else
    vec3 colour = mix(flank, back, 0.3);
    paint = vec4(tint.a < 0.0 ? tint.rgb * 0.7 : for_screen(colour * colour * light + added), covered);
#endif
}
