// what: equal subgroup operations stay in their arms
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify --direct-control-flow
// CHECK: OpBranchConditional
// CHECK-COUNT-2: OpGroupNonUniformIAdd
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id];
  if (x < 500u) results[id] = subgroupAdd(x) / 3u;
  else results[id] += subgroupAdd(x) / 3u;
}
