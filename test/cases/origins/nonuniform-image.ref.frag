#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D images[4];
layout(binding = 1) uniform sampler linear;
layout(location = 0) flat in uint chosen;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

void main() { color = texture(nonuniformEXT(sampler2D(images[chosen], linear)), uv); }
