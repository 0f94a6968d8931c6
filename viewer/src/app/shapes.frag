// Each shape is one quad, and its smooth edge comes from its distance function, which is far
// cheaper than multisampling on a software renderer. Such a renderer also runs every branch on
// every pixel, so `gl.rs` compiles this once for each form, and says what `local` and `form` hold.
// `draw/stamp.rs` and `draw/blit.rs` have the same formulas. The result is premultiplied.
precision highp float;

varying vec2 local;
varying vec4 colour;
varying vec4 form;

uniform sampler2D Texture;

float unit(float value) {
    return clamp(value, 0.0, 1.0);
}

void main() {
    vec3 paint = colour.rgb;
    float cover = 1.0;
#if defined(BOX)
    vec2 past = abs(local) - form.xy + form.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - form.z;
    cover = unit(0.5 - outside / (1.0 + form.w));
    cover = form.w > 0.0 ? smoothstep(0.0, 1.0, cover) : cover;
#elif defined(RING)
    cover = unit(0.5 + form.y - abs(length(local) - form.x));
#elif defined(GLOW)
    float near = unit(1.0 - length(local));
    cover = near * near * (0.4 + 0.6 * near);
#elif defined(STREAK)
    vec2 begun = clamp((local.x - vec2(0.0, form.x)) / (2.0 * form.yz + 1.0) + 0.5, 0.0, 1.0);
    float aside = local.y / (mix(form.y, form.z, unit(local.x / form.x)) + 0.5);
    cover = unit(begun.x - begun.y) * unit(1.0 - aside * aside);
#elif defined(BALL)
    vec2 disc = local / form.x;
    vec3 normal = vec3(disc, sqrt(unit(1.0 - dot(disc, disc))));
    float facing = unit(dot(normal, vec3(-0.38, -0.52, 0.76)));
    float gathered = unit(0.5 * disc.x + 0.75 * disc.y - 0.35);
    vec2 off = disc + vec2(0.33, 0.42);
    float spot = unit(1.0 - 6.0 * dot(off, off));
    float light = mix(1.0, unit(0.52 + 0.56 * facing + 0.5 * gathered), form.y);
    paint = mix(paint * light, vec3(1.0), 0.85 * spot * spot * form.y);
    cover = unit(form.x + 0.5 - length(local)) * unit(2.0 * form.x);
#elif defined(SPHERE)
    const float BRIGHTEST = 1.5;
    vec4 skin = texture2D(Texture, 0.5 + 0.5 * local / form.x);
    paint = mix(min(paint * skin.r * BRIGHTEST, 1.0), vec3(1.0), skin.g);
    cover = unit(form.x + 0.5 - length(local)) * unit(2.0 * form.x);
#endif
    gl_FragColor = vec4(paint, 1.0) * colour.a * cover;
#if defined(PICTURE)
    gl_FragColor *= texture2D(Texture, local);
#endif
}
