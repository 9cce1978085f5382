// what: a gather may keep its run-time offset
// env: vulkan1.1
// expect: unchanged
#version 460
layout(binding = 0) uniform sampler2D day;
layout(binding = 1) uniform Settings { ivec2 shift; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() { color = textureGatherOffset(day, uv, shift); }
