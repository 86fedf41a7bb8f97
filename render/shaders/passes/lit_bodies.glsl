// Creatures under a show's own lamp, which is the same at any depth and time of day. Colours are as the screen
// shows them.

// Its colours, multiplied by its alpha.
uniform sampler2D skin;
// The colour of paired fins and limbs, and how opaque they are.
uniform vec4 fins;
uniform bool has_trunk;

centroid varying vec3 on_skin;
centroid varying vec3 facing;
centroid varying vec3 from_eye;
// The lamp's colour, and the creature's opacity.
flat varying vec4 lamp;

#if VERTEX
void main() {
    Creature it = creature(gl_InstanceID);
    uint mark = texelFetch(poses, int(texelFetch(poses, first_pose + gl_InstanceID).w)).z;
    vec3 placed = body_point(it, facing);
    lamp = vec4(it.tint, float(mark >> 24u) / 255.0);
    on_skin = vec3(place, part);
    from_eye = placed - eye;
    gl_Position = projection * vec4(placed, 1.0);
}
#else
void main() {
    bool trunk = on_skin.z < SHEET - 0.5;
    vec4 paint = texture(skin, on_skin.xy, -0.4);
    // Seen from outside, a model's triangles go counter-clockwise, and a painted trunk's clockwise.
#ifdef MODEL
    if (!gl_FrontFacing) discard;
    paint *= vec4(vertex_colour.rgb, 1.0) * vertex_colour.a;
#else
    if (trunk && gl_FrontFacing) discard;
#endif
    // The sheet of fins runs on inside the trunk, where it would show through one that is fading.
    if (has_trunk && abs(on_skin.z - SHEET) < 0.5 && fins.a < 0.95 && paint.a > 0.97) discard;
    paint.rgb /= max(paint.a, 0.01);
    paint = on_skin.z > SHEET + 0.5 ? vec4(fins.rgb, fins.a * smoothstep(0.0, 0.3, on_skin.x)) : paint;

    vec3 ray = normalize(from_eye), normal = normalize(facing), to_light = normalize(0.75 * UP - ray);
    normal = faceforward(normal, ray, normal);
    float key = trunk ? saturated(dot(normal, to_light)) : 0.8, edge = 1.0 - abs(dot(normal, ray));
    float sheen = trunk ? 0.3 * lobe(normal, normalize(to_light - ray)) + 0.45 * squared(edge) * saturated(normal.y) : 0.25;
    pixel = vec4(lamp.rgb * (paint.rgb * (0.5 + 0.5 * key) + sheen), lamp.a * saturated(paint.a * (trunk ? 1.0 : 1.3)));
}
#endif
