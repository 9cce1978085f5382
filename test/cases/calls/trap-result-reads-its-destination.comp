// what: the callee reads the global that its result is assigned to
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
uint state[16];

uint[16] reversed() {
  uint made[16];
  for (uint i = 0; i < 16; ++i) made[i] = state[15 - i];
  return made;
}

void main() {
  state = src.a;
  state[src.a[0] & 15] += 1;
  state = reversed();
  for (uint i = 0; i < 16; ++i) results[i] = state[i];
}
