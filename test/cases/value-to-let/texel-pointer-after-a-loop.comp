// what: a texel pointer is formed again in each block that uses it
// env: vulkan1.1
// expect: same
// run: none
// flags: --direct-O --value-to-let
// CHECK: OpImageTexelPointer
// CHECK: OpAtomicCompareExchange
// CHECK: OpImageTexelPointer
// CHECK-NEXT: OpAtomicExchange
#version 460
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32ui) uniform uimage2D locks;

void main() {
  while (imageAtomicCompSwap(locks, ivec2(gl_GlobalInvocationID.xy), 0u, 1u) != 0u) {}
  imageAtomicExchange(locks, ivec2(gl_GlobalInvocationID.xy), 0u);
}
