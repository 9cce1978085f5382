// what: arithmetic on constants becomes a constant, and an operation that changes nothing goes
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify
// lacks: OpIMul|OpIAdd|OpFMul
// CHECK: OpStore {{%[0-9]+}} %uint_42
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint six = 6u, zero = 0u;
  float one = 1.0;
  result[0] = six * 7u;
  result[1] = a + zero;
  result[2] = uint(float(b) * one);
}
