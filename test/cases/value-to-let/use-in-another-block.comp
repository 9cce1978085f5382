// what: a value whose one use is in another block is bound
// env: vulkan1.1
// flags: --eliminate-local-multi-store --eliminate-dead-code-aggressive --value-to-let
// expect: same
// CHECK-NOT: OpCopyObject
// CHECK: OpIMul
// CHECK-NEXT: %product = OpCopyObject
// CHECK-NOT: OpCopyObject
// CHECK: OpStore {{%[0-9]+}} %product
#version 460
layout(binding = 0) buffer Data { uint data[]; };
void main() {
  uint a = data[0] * 3u;
  if (data[1] < 2000u) data[2] = a;
}
