#version 330 core
// The finished picture, laid on the screen through its warp mesh.

in vec4 screen;
in vec3 source;
out vec3 from;

void main() {
    from = source;
    gl_Position = screen;
}
