// what: a by-value parameter is scratch space for the callee
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

uint prefix_sum(uint a[16], uint at) {
  for (uint i = 1; i < 16; ++i) a[i] += a[i - 1];
  return a[at];
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint mine[16] = src.a;
  mine[id] = 1;
  results[id] = prefix_sum(mine, id) + prefix_sum(mine, id + 8) * 3 + mine[id + 1];
}
