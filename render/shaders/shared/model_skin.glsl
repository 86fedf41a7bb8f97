// The picture of a model that is scenery, and where that cuts it away.

#ifdef MODEL
uniform sampler2D picture;
// Its place in the picture, and its own alpha.
varying vec3 in_picture;

#if VERTEX
in vec2 uv;
in vec4 paint;

void place_in_picture() {
    in_picture = vec3(uv, paint.a);
}
#else
// It discards a fragment that is cut away.
vec3 skin_or_discard() {
    vec4 skin = texture(picture, in_picture.xy);
    if (skin.a * in_picture.z < 0.5) {
        discard;
    }
    return skin.rgb;
}
#endif
#endif
