// Flat colour in the world, for test patterns and the x-ray.

in vec3 point;
in vec4 colour;
out vec4 paint;

void main() {
    paint = colour;
    gl_Position = projection * vec4(point, 1.0);
}
