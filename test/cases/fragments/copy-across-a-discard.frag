// what: a copy is read from its buffer after a discard
// env: vulkan1.0 vulkan1.2 vulkan1.3
// expect: no-copy
// debug: -g -gVS
// keeps: OpKill|OpTerminateInvocation|OpDemoteToHelperInvocation
#version 460
layout(binding = 0) uniform Palette { vec4 colors[16]; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec4 copy[16] = colors;
  int at = int(gl_FragCoord.x) & 15;
  if (at % 3 == 0) discard;
  color = copy[at] * uv.x;
}
