// what: the index of a pointer that is used twice would be printed twice
// env: vulkan1.1
// flags: --value-to-let
// expect: same
// CHECK: %sum = OpCopyObject
// CHECK-NEXT: OpAccessChain {{.*}} %sum
// CHECK-NOT: OpCopyObject
#version 460
layout(binding = 0) buffer Data { uint data[]; };
void main() { data[data[0] + 1u]++; }
