#version 330 core
// What every shader shares: the view, and the water between the eye and a point.

uniform mat4 projection;
uniform vec3 eye;

// The colour of open water, looking along a unit vector.
vec3 open_water(vec3 ray) {
    return vec3(0.004, 0.075, 0.16) * exp2(ray.y * vec3(7.0, 5.0, 4.0));
}

vec3 through_water(vec3 colour, vec3 point) {
    vec3 ray = point - eye;
    float wet_m = length(ray) * min(point.z, 0.0) / min(ray.z, -1e-4);
    return mix(open_water(normalize(ray)), colour, exp(-wet_m * vec3(0.42, 0.27, 0.25)));
}

vec4 for_screen(vec3 colour) {
    return vec4(pow(colour / (1.0 + 0.3 * colour), vec3(1.0 / 2.2)), 1.0);
}
