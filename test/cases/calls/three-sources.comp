// what: one function reads a uniform block, a storage buffer and workgroup memory
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
// debug: -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
layout(binding = 2) readonly buffer More { uint more[16]; };
shared uint tile[16];

uint pick(uint a[16], uint at) { return a[at & 15] + 2 * a[(at + 5) & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  tile[id] = id * 9;
  tile[id + 8] = id;
  barrier();
  results[id] = pick(src.a, pick(more, pick(tile, id)));
}
