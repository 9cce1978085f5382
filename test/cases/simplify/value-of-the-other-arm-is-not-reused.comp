// what: a product in one arm of an if is not available in the other
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify
// CHECK-COUNT-2: OpIMul
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint x = a, y = b;
  for (uint i = 0u; i < 2u; ++i) {
    if (i == 0u) result[0] = x * y;
    else result[1] = x * y;
  }
}
