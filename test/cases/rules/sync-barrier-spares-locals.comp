// what: no barrier lets anyone write a private array
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 64
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
uint mine[16];

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint state = results[id];
  for (uint i = 0; i < 16; ++i) mine[i] = state = state * 5 + 1;
  uint copy[16] = mine;
  barrier();
  results[id] = copy[state & 15];
}
