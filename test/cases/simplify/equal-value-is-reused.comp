// what: a product that a dominating block has computed is reused, with its operands in either order
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify
// keeps: OpIMul
// lacks: OpIMul.*OpIMul
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint x = a, y = b;
  result[0] = x * y;
  if (c > 100u) result[1] = y * x;
}
