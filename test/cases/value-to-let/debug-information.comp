// what: lines and scopes stay valid around a binding
// env: vulkan1.1
// flags: --value-to-let
// expect: same
// debug: -g -gV -gVS
// CHECK: %sum = OpCopyObject
#version 460
layout(binding = 0) buffer Data { uint data[]; };
void main() {
  data[data[0] + 1u] += data[2000];
}
