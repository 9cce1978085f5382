// what: the members of one argument come from two buffers and a computation
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
layout(binding = 2) readonly buffer More { uint more[16]; };
struct Lookup { uint keys[16]; uint salt; uint values[16]; };

uint find(Lookup lookup, uint at) {
  return lookup.values[(lookup.keys[at] + lookup.salt) & 15];
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = find(Lookup(src.a, id * id, more), id);
}
