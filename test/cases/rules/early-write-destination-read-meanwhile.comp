// what: a callee reads the old destination while the new value is built
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
uint state[16];

uint peek(uint at) { return state[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  for (uint i = 0; i < 16; ++i) state[i] = src.a[i] * src.a[15 - i];
  uint made[16];
  for (uint i = 0; i < 16; ++i) made[i] = peek(i + 15) + 1;
  state = made;
  results[id] = peek(id);
}
