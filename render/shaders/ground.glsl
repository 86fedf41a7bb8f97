// What sand and rock share.

// Over the tank's floor. Red: the shadow of creatures. Green: the shade around scenery.
uniform sampler2D shadows;
uniform vec4 shadow_frame;
in vec3 world;
in vec3 facing;
// How open to the light the mesh is here, and how overgrown.
in vec2 wear;
in float pool;

vec2 shade() {
    return textureLod(shadows, world.xz * shadow_frame.xy + shadow_frame.zw, 0.0).rg;
}

vec4 lit(vec3 albedo, vec3 normal, float shadow, float open) {
    vec3 sun = sun_at(world.y) * max(dot(normal, SUN), 0.0) * caustics(world) * (1.0 - shadow) * (1.0 - shadow);
    vec3 fill = sunlight.rgb * 0.16 * max(normal.z, 0.0);
    return opaque(through_water(albedo * ((ambient(normal) * 0.75 + fill) * (1.0 - 0.45 * shadow) + sun * pool * 1.25) * open, world));
}
