// A distant creature: its skin on a card that faces the eye. Four vertices each, and one draw for all.

// For each creature, the same four vectors that its mesh would get.
uniform samplerBuffer creatures;
uniform float half_width;
out vec2 on_skin;
// How black skin and white skin would look here, and how much of the card is really covered.
out vec3 black;
out vec4 white;

void main() {
    int first = gl_VertexID & ~3;
    vec4 at = texelFetch(creatures, first), heading = texelFetch(creatures, first + 1);
    vec4 gait = texelFetch(creatures, first + 2), tint = texelFetch(creatures, first + 3);
    vec2 corner = 1.0 - 2.0 * vec2(gl_VertexID >> 1 & 1, gl_VertexID & 1);

    vec3 ray = at.xyz - eye.xyz;
    float distance = length(ray), size = length_m * at.w;
    ray /= distance;
    mat3 axes = axes_of(at.xyz, heading.xyz, heading.w);
    vec3 across = normalize(cross(ray, axes[1]) + vec3(1e-5)), up = cross(across, ray);
    vec3 along = heading.xyz - ray * dot(heading.xyz, ray);
    // Seen end on, it is as wide as its body and the sweep of its tail.
    float sideways = dot(along, across);
    along += across * (sideways < 0.0 ? -1.0 : 1.0) * max(2.6 * half_width - abs(sideways), 0.0);

    // It is never thinner than a pixel, only fainter, and it has a clear rim for the filter to fade into.
    float pixel_m = eye.w * distance;
    vec2 half_size = vec2(0.5 * length(along), half_height) * size, drawn = max(half_size, vec2(0.7 * pixel_m));
    vec2 reach = corner * (drawn + 0.4 * pixel_m);
#if QUALITY == 0
    // In software each triangle costs more than its pixels, and a slim fish all but fits in one.
    if (half_height < 0.21) reach = drawn * (corner.x > 0.0 ? vec2(1.0, 1.2 * corner.y) : vec2(-2.7, 0.0));
#endif
    vec3 world = at.xyz + normalize(along) * reach.x + up * reach.y;
    on_skin = 0.5 - 0.5 * reach / drawn;

    vec3 flank = axes[2] * (dot(axes[2], ray) > 0.0 ? -1.0 : 1.0);
    float wag = gait.z * 0.3 * sin(TAU * gait.x + 1.7 * corner.x);
    vec3 normal = normalize(flank + axes[1] * (0.08 + 0.3 * corner.y) + heading.xyz * (wag + 0.12 * corner.x) - ray * 0.2);
    vec3 through, added;
    haze(ray, distance, through, added);
    black = for_screen(added);
    white.rgb = for_screen(light_on(at.xyz, normal, ray, 1.0, tint.a) * tint.rgb * through + added);
    if (tint.a < 0.0) {
        black = tint.rgb * 0.5;
        white.rgb = tint.rgb * 0.8;
    }
    white.a = half_size.x * half_size.y / (drawn.x * drawn.y);
    gl_Position = projection * vec4(world, 1.0);
}
