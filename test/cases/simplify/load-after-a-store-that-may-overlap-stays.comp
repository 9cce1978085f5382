// what: an element is loaded again after a store at a run-time index
// env: vulkan1.1
// expect: same
// flags: --direct-simplify
// CHECK: OpLoad %uint [[FIRST:%[0-9]+]]
// CHECK: OpStore {{%[0-9]+}} %uint_5000
// CHECK: OpLoad %uint [[FIRST]]
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  b = result[0];
  result[a >> 10] = 5000u;
  c = result[0];
}
