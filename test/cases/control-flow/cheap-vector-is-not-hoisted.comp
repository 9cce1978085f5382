// what: four registers are not held across a branch to save four operations
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify --direct-control-flow
// CHECK: OpBranchConditional
// CHECK-COUNT-2: OpIMul %v4uint
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
layout(binding = 2) buffer Vectors { uvec4 vectors[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  uvec4 v = vectors[id];
  if (v.x < 500u) vectors[id] = v * v;
  else vectors[id + 64u] = v * v;
}
