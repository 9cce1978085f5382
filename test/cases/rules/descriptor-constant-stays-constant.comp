// what: without dynamic indexing, a descriptor index must stay a constant
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
// lacks: AccessChain %\w+ %data %(?!u?int_\d)
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Data { uint a[16]; } data[4];

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(data[1].a, id) * 1024 + pick(data[3].a, id);
}
