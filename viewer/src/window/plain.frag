#version 100
precision highp float;

// For shapes with no edge to smooth. A software renderer runs every branch of `shapes.frag` on
// every pixel, which is too slow for the ground, since that covers the whole window.
varying vec4 colour;

void main() {
    gl_FragColor = colour;
}
