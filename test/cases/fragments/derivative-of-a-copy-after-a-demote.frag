// what: helper invocations read a copy from its buffer too, and so give their neighbours the same derivatives
// env: vulkan1.1 vulkan1.3
// expect: no-copy
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) uniform Heights { vec4 heights[16]; };
layout(location = 0) out vec4 color;

void main() {
  vec4 copy[16] = heights;
  int at = int(gl_FragCoord.x + 3.0 * gl_FragCoord.y) & 15;
  if (at % 3 == 0) demote;
  color = dFdxFine(copy[at]) + dFdyFine(copy[15 - at]);
}
