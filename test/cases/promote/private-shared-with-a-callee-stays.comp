// what: a Private variable that a callee also uses stays in memory
// env: vulkan1.1
// expect: unchanged
// flags: --direct-promote
// CHECK: %counter = OpVariable
// CHECK: OpStore %counter
// CHECK: OpFunctionCall
// CHECK: OpLoad %uint %counter
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint counter;
void count() { counter += 1u; }
void main() {
  counter = a;
  count();
  b = counter;
}
