// what: coordinates come from the buffer in place of its copy, and pick the same mip level
// env: vulkan1.0 vulkan1.2
// expect: no-copy
// keeps: OpImageSampleImplicitLod
#version 460
layout(binding = 0) uniform texture2D images[2];
layout(binding = 1) uniform sampler filters[2];
layout(binding = 2) uniform Scales { vec4 scales[8]; };
layout(location = 0) out vec4 color;

vec4 scaled(vec4 all[8], int at) {
  return texture(sampler2D(images[1], filters[1]), gl_FragCoord.xy / 16.0 * all[at].xy);
}

void main() { color = scaled(scales, int(gl_FragCoord.x) / 2 & 7); }
