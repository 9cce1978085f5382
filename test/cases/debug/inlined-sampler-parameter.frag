// what: a parameter that is given an element of a descriptor array keeps valid debug information
// env: vulkan1.2
// expect: same
// debug: -gV -gVS
#version 460
layout(binding = 0) uniform sampler2D layers[4];
layout(push_constant) uniform Choice { uint layer; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 shade(sampler2D image) { return texture(image, uv) * 0.5; }

void main() { color = shade(layers[layer]) + shade(layers[1]); }
