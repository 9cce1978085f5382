// what: an unused input goes, but not one that turns on sample shading, and no output does
// env: vulkan1.1
// expect: same
// flags: --direct-dead-code
// keeps: %per_sample = OpVariable
// keeps: %unwritten = OpVariable
// lacks: %plain = OpVariable
#version 460
layout(location = 0) in vec4 plain;
layout(location = 1) sample in vec4 per_sample;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 unwritten;
void main() { color = vec4(0.5); }
