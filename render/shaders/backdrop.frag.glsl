in vec3 ray;
out vec4 pixel;

void main() {
    vec3 colour = open_water(normalize(ray));
    if (ray.y < -1e-4) {
        vec3 point = eye - ray * (eye.y / ray.y);
        float ripple = sin(point.z * 14.0 + 2.0 * sin(point.x * 2.3));
        colour = through_water(vec3(0.45, 0.46, 0.36) * (1.0 + 0.1 * ripple), point);
    }
    pixel = for_screen(colour);
}
