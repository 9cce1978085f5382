// what: a callee that takes an array by value and may discard is called though its result is not used
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// min-functions: 2
#version 460
layout(binding = 0) uniform Limits { vec4 limits[16]; };
layout(location = 0) out vec4 color;

float clip(vec4 all[16], int at) {
  if (all[at].x < 1.0) discard;
  return all[at].y;
}

void main() {
  clip(limits, int(gl_FragCoord.x) & 15);
  color = vec4(clip(limits, int(gl_FragCoord.y) & 15));
}
