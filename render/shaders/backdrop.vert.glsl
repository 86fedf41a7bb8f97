in vec2 screen;
in vec3 corner;
out vec3 ray;

void main() {
    ray = corner - eye;
    gl_Position = vec4(screen, 0.0, 1.0);
}
