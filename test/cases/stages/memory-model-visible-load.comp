// what: a load that makes its pointer visible is coherent, and stays whole
// env: vulkan1.2
// expect: same
// min-bytes: 128
// keeps: OpLoad %_arr[^\n]*MakePointerVisible
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
#pragma use_vulkan_memory_model
layout(binding = 1) devicecoherent buffer Data { uint a[16]; } data;

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(data.a, id * 3);
}
