#version 330 core

// The piece of the frame that fills the viewport: left, top, width and height, in fractions.
uniform vec4 part;
out vec2 fraction;

void main() {
    // One triangle that covers the viewport.
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    fraction = part.xy + vec2(corner.x, 1.0 - corner.y) * part.zw;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
