// what: a component of a divisor stays though that of the quotient is unused, since an undefined one may be zero
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-dead-code
// CHECK-NOT: OpUndef
// CHECK-COUNT-2: OpBitwiseOr
// CHECK: OpUDiv %v2uint
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uvec2 v; uint a, b; };
void main() {
  b = (v / uvec2(a | 1u, b | 2u)).x;
}
