#version 330 core
// Edge blending and colour matching.

uniform sampler2D picture;
// The shares of the picture that fade out at the left, bottom, right and top.
uniform vec4 blend;
uniform vec3 gain;
uniform float gamma;
uniform float black_lift;
// A place in the picture, and the warp mesh's brightness there.
in vec3 from;
out vec4 pixel;

void main() {
    vec4 inward = vec4(from.xy, 1.0 - from.xy) / max(blend, 1e-6);
    // Two of these ramps, facing each other, add up to one.
    vec4 ramp = mix(smoothstep(0.0, 1.0, inward), vec4(1.0), equal(blend, vec4(0.0)));
    bool overlapped = any(lessThan(ramp, vec4(1.0)));
    vec3 light = pow(texture(picture, from.xy).rgb * from.z, vec3(2.2)) * gain;
    // A projector's black is not quite dark, and an overlap has it twice. Elsewhere it is added to match.
    light = light * (1.0 - black_lift) * ramp.x * ramp.y * ramp.z * ramp.w + (overlapped ? 0.0 : black_lift);
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.5698403, 0.7548777))) - 0.5;
    pixel = vec4(pow(light, vec3(1.0 / gamma)) + grain * 0.9 / 255.0, 1.0);
}
