// Sand, and each rock or stone as a unit shape put in place.

in vec3 point;
in vec3 normal;
in vec2 place;
in vec4 centre;
in vec4 size;
out vec3 world;
out vec3 facing;
out vec2 wear;

void main() {
    // `centre.w` draws a ball out into a pillar.
    world = centre.xyz + point * size.xyz + vec3(0.0, sign(point.y) * centre.w, 0.0);
    facing = normal / size.xyz;
    wear = vec2(place.x, size.w);
    gl_Position = projection * vec4(world, 1.0);
}
