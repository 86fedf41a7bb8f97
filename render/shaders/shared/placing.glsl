// Where one piece of scenery stands, and how the water moves there.

#if VERTEX
// Its foot, and its size. Each shape has its own use for the rest of these.
in vec4 centre;
in vec4 size;
in vec3 colour;

// The flow that also carries the fish, `lag` turns ago.
vec3 flow(float lag) {
    return current + SURGE_DIRECTION * surge * swing(SURGE_PERIOD_S, -tiled(centre.xz, SURGE_LENGTH_M).x - lag);
}
#endif
