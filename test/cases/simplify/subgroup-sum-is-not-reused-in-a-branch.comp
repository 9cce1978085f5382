// what: fewer invocations take part in a sum inside a branch, so the one before it cannot stand in
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify
// keeps: OpGroupNonUniformIAdd.*OpGroupNonUniformIAdd
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint total[4], partial[4]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  total[id] = subgroupAdd(id);
  if (id < 2u) partial[id] = subgroupAdd(id);
}
