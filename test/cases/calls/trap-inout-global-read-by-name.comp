// what: until the call ends, the global keeps its old contents
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
uint state[16];

uint peek(uint at) { return state[at]; }
void shift(inout uint a[16]) {
  for (uint i = 1; i < 16; ++i) a[i] = peek(i - 1);
}

void main() {
  state = src.a;
  shift(state);
  for (uint i = 0; i < 16; ++i) results[i] = state[i];
}
