// Over the tank's floor. Red: the shadow of creatures. Green: the shade around scenery.
uniform sampler2D shadows;
// What grows on rock, with its height in alpha. For the sand at low quality, the patterns instead.
uniform sampler2D crust;
flat in float kind;

#if QUALITY == 0
in vec4 places;
in vec3 black;
in vec3 white;

void main() {
    vec3 picture = texture(crust, places.xy).rgb;
    vec2 shade = texture(shadows, places.zw).rg;
    vec3 colour = mix(black, white, kind > 0.5 ? picture : picture.rrr);
    pixel = vec4(colour - colour * vec3(0.62, 0.5, 0.36) * min(shade.r + (kind < -0.5 ? shade.g : 0.0), 1.0), 1.0);
}
#else
in vec3 world;
in vec3 facing;
in float open;

void main() {
    vec2 shade = textureLod(shadows, on_shadows(world), 0.0).rg;
    vec3 normal = normalize(facing);
    bool sand = kind < -0.5;
    // The picture is cast on from before and above; or from the side, on a face that would stretch it.
    vec2 at = (world.xy + world.z * vec2(0.0, -0.8)) * 1.9;
    vec4 growth = texture(crust, at, -0.7), from_side = texture(crust, world.zy * 1.9, -0.7);
    vec2 slope = growth.a - vec2(texture(crust, at + vec2(0.003, 0.0), -0.7).a, texture(crust, at + vec2(0.0, 0.003), -0.7).a);
    float sideways = smoothstep(0.0, 0.15, abs(normal.x) - abs(dot(normal.yz, vec2(0.62, 0.78))) - 0.1 + from_side.a - growth.a);
    growth = mix(growth, from_side, sideways);
    // The same picture, much smaller, is the grain: sharp knobs with dark pits between them.
    vec2 close = mix(at, world.zy * 1.9, step(0.5, sideways)) * 3.3;
    float grain = texture(crust, close, -1.0).a, knob = grain - texture(crust, close + vec2(0.0, 0.004), -1.0).a;
    growth.rgb = mix(growth.rgb, growth.ggg * vec3(1.1, 1.0, 0.82), 0.4) * max(0.3 + 1.85 * grain + 7.0 * knob, 0.15);

    float patches = texture(patterns, world.xz * 0.23).g;
    // Ripples, which flatten out before they get too fine for the pixels.
    float turns = world.z * 8.5 + world.x * 3.1 + patches * 13.0;
    float crest = sand ? wave(turns) * clamp(1.0 - 2.0 * fwidth(turns), 0.0, 1.0) : 0.0;
    // Gravel gathers about the rocks, and covers the ground beyond the tank.
    float gravel = smoothstep(0.95, 1.2, patches + growth.a + 0.5 * shade.g + 0.25 * smoothstep(0.6, 1.3, -world.z / tank.z));
    float rough = sand ? gravel : kind;
    normal += vec3(slope.x, slope.y * 0.7, -slope.y * 0.7) * (2.0 + 12.0 * rough) * (1.0 - sideways) + vec3(0.3, 0.0, 0.8) * crest * 0.4 * (1.0 - rough);

    vec3 overgrown = growth.rgb * growth.rgb * 2.4, bare = (sand ? SAND : STONE) * (0.7 + 0.7 * growth.a + 0.13 * crest);
    vec3 albedo = sand ? mix(bare, SAND * overgrown.g * 2.4, 0.8 * gravel) * (1.0 - 0.8 * shade.g) : mix(bare, overgrown, max(kind, 0.8 * smoothstep(0.42, 0.56, growth.a + 0.1 - 0.07 * world.y)));
    Lighting lit = lighting(world, normalize(normal), max(open, 0.0));
    float sunny = caustics(world) * (1.0 - shade.r) * (1.0 - shade.r);
    pixel = opaque(albedo * (lit.soft * (1.0 - 0.45 * shade.r) + lit.sun * sunny) + lit.added);
}
#endif
