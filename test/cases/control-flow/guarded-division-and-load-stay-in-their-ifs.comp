// what: a division or a load is not moved out of the if that makes it safe
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-control-flow
// lacks: OpSelect %
// keeps: OpBranchConditional.*OpUDiv.*OpBranchConditional
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint x = a, quotient = 0u, element = 0u;
  if (x != 0u) quotient = 5000u / x;
  if (x < 8u) element = result[x];
  b = quotient + element;
}
