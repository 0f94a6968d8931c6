#version 100

attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;

uniform mat4 Model;
uniform mat4 Projection;

varying vec2 local;
varying vec4 colour;
varying vec4 form;

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    local = texcoord;
    colour = color0 / 255.0;
    form = normal;
}
