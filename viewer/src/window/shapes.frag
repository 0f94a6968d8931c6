#version 100
precision highp float;

// Each shape is one quad, and its smooth edge comes from its distance function, which is far
// cheaper than multisampling on a software renderer. `headless/stamp.rs` has the same formulas
// for balls, glows and streaks, and `gl.rs` says what `local` and `form` hold for each kind.
varying vec2 local;
varying vec4 colour;
varying vec4 form;

float unit(float value) {
    return clamp(value, 0.0, 1.0);
}

vec4 shade() {
    if (form.w < 1.5) {
        vec2 past = abs(local) - form.xy + form.z;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - form.z;
        return vec4(colour.rgb, colour.a * unit(0.5 - outside));
    }
    float away = length(local);
    if (form.w < 2.5) {
        return vec4(colour.rgb, colour.a * unit(0.5 + form.y - abs(away - form.x)));
    }
    if (form.w < 3.5) {
        float near = unit(1.0 - away);
        return vec4(colour.rgb, colour.a * near * near * (0.4 + 0.6 * near));
    }
    if (form.w < 4.5) {
        float share = unit(local.x / form.x);
        vec2 begun = clamp((local.x - vec2(0.0, form.x)) / (2.0 * form.yz + 1.0) + 0.5, 0.0, 1.0);
        float ends = unit(begun.x - begun.y);
        float aside = local.y / (mix(form.y, form.z, share) + 0.5);
        return vec4(colour.rgb, colour.a * ends * unit(1.0 - aside * aside));
    }
    vec2 disc = local / form.x;
    float facing = unit(dot(vec3(disc, sqrt(unit(1.0 - dot(disc, disc)))), vec3(-0.38, -0.52, 0.76)));
    float gathered = unit(0.5 * disc.x + 0.75 * disc.y - 0.35);
    vec2 off = disc + vec2(0.33, 0.42);
    float spot = unit(1.0 - 6.0 * dot(off, off));
    float light = mix(1.0, unit(0.52 + 0.56 * facing + 0.5 * gathered), form.y);
    float cover = unit(form.x + 0.5 - away) * unit(2.0 * form.x);
    return vec4(mix(colour.rgb * light, vec3(1.0), 0.85 * spot * spot * form.y), colour.a * cover);
}

void main() {
    gl_FragColor = shade();
}
