// what: under the Vulkan memory model a private access is forwarded as before
// env: vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
#pragma use_vulkan_memory_model
layout(binding = 1) readonly buffer Data { uint a[16]; } data;

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(data.a, id * 3);
}
