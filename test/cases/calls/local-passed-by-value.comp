// what: a local that the caller filled is handed on without a second copy
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 64
// min-functions: 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
uint pick(uint a[16], uint at) { return a[at & 15] + a[(at >> 4) & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint a[16];
  uint state = results[id];
  for (uint i = 0; i < 16; ++i) a[i] = state = state * 5 + 1;
  results[id] = pick(a, state) + pick(a, id);
}
