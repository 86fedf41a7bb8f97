// An artist's model: its own stroke, its vertices' colours, and its normal and roughness maps. A pass that is built
// with this after `body_shape` draws models.

#define MODEL

// It multiplies the skin.
centroid varying vec4 vertex_colour;
centroid varying float vertex_roughness;
// Texture coordinates in the normal map, and in the roughness map.
varying vec4 on_maps;

#if VERTEX
in vec4 colour;
in float roughness;
in vec4 map_places;
// Its place in each pose of the stroke.
in float number;

// STROKE_FRAMES poses, of this many `PosedVertex`es each. With none, it is bent as a painted body is.
uniform isamplerBuffer stroke_poses;
uniform int posed_vertices;

// This vertex's point and normal in one pose.
mat2x3 in_pose(int frame) {
    ivec4 posed = texelFetch(stroke_poses, frame % STROKE_FRAMES * posed_vertices + int(number));
    vec2 in_square = vec2(ivec2(posed.w, posed.w >> 8) & 255) / 127.0 - 1.0;
    float z = 1.0 - abs(in_square.x) - abs(in_square.y);
    return mat2x3(vec3(posed.xyz) * (MODEL_REACH / 32767.0), normalize(vec3(in_square + sign(in_square) * min(z, 0.0), z)));
}

vec3 model_point(Creature it, out vec3 facing) {
    // At cruising speed it moves as far as its animation does. The mesh itself is the mean of the poses.
    const float CRUISING_TAIL = 0.8, WIDEST = 1.2, BEND_PIVOT = 0.35;
    vertex_colour = colour;
    vertex_roughness = roughness;
    on_maps = map_places;
    if (posed_vertices == 0) {
        return body_point(it, facing);
    }
    float frame = fract(it.stroke) * float(STROKE_FRAMES), width = min(it.tail / CRUISING_TAIL, WIDEST);
    mat2x3 posed = in_pose(int(frame)) * (1.0 - fract(frame)) + in_pose(int(frame) + 1) * fract(frame);
    vec3 p = mix(point, posed[0], width), n = mix(normal, posed[1], width);

    float behind_pivot = 0.5 - p.x - BEND_PIVOT, curve = motion == SWIMS ? it.turn * bend_and_flex.x * behind_pivot : 0.0;
    p.z += curve * behind_pivot;
    n.x += 2.0 * curve * n.z;
    mat3 axes = body_axes(it);
    facing = axes * n;
    return it.at + axes * p * it.size_m;
}
#define body_point model_point

#else
uniform sampler2D normal_map;
uniform sampler2D roughness_map;

// The normal, tilted by the map. The map's right and top are found from how its coordinates change over the surface,
// so they follow any pose.
vec3 mapped_normal(vec3 normal, vec3 world) {
    vec3 tilt = (texture(normal_map, on_maps.xy).xyz * 255.0 - 128.0) / 127.0, across = dFdx(world), up = dFdy(world);
    mat2x3 gradients = mat2x3(cross(up, normal), cross(normal, across)) * sign(dot(normal, cross(across, up)));
    vec2 place_across = dFdx(on_maps.xy), place_up = dFdy(on_maps.xy);
    vec3 right = gradients * vec2(place_across.x, place_up.x), top = -(gradients * vec2(place_across.y, place_up.y));
    vec2 lengths = max(vec2(length(right), length(top)), 1e-18);
    return normalize(right * (tilt.x / lengths.x) + top * (tilt.y / lengths.y) + normal * max(tilt.z, 0.05));
}

float mapped_roughness() {
    return vertex_roughness * texture(roughness_map, on_maps.zw).g;
}
#endif
