// what: a phi is a variable already, and its next value is assigned where it is computed
// env: vulkan1.1
// flags: --eliminate-local-multi-store --eliminate-dead-code-aggressive --value-to-let
// expect: same
// CHECK: OpPhi
// CHECK-NOT: OpCopyObject
#version 460
layout(binding = 0) buffer Data { uint data[]; };
void main() {
  for (uint i = 0u; i < 8u; ++i) data[i] = i * i;
}
