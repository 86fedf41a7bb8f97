// One sheet over the whole panel, behind everything else.

uniform mat4 corners;
out vec3 toward;

void main() {
    toward = corners[gl_VertexID].xyz - eye.xyz;
    gl_Position = vec4(gl_VertexID < 2 ? -1.0 : 1.0, gl_VertexID == 0 || gl_VertexID == 3 ? -1.0 : 1.0, 1.0, 1.0);
}
