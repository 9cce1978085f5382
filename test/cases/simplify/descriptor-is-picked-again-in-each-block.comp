// what: a descriptor picked by a run-time index is not reused in another block, since the index may be uniform only where it is used
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify
// CHECK: OpAccessChain {{.*}} %materials
// CHECK: OpBranchConditional
// CHECK: OpAccessChain {{.*}} %materials
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
layout(binding = 1) uniform Material { uint tint; } materials[2];
void main() {
  uint which = a & 1u;
  b = materials[which].tint;
  if (c < 2000u) result[0] = materials[which].tint;
}
