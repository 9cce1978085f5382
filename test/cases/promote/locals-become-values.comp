// what: locals, and a Private variable that only the entry point uses, become values and phis
// env: vulkan1.1
// expect: same
// flags: --direct-promote
// keeps: OpPhi
// lacks: OpVariable %\w+ Function
// lacks: (OpStore|OpLoad %uint) %sum
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint sum;
void main() {
  sum = a;
  for (uint i = 0u; i < (b & 7u); ++i) sum += result[i];
  c = sum;
}
