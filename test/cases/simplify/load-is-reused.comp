// what: a load takes the value of an earlier load or store, past a store to another member
// env: vulkan1.1
// expect: same
// flags: --direct-simplify
// keeps: OpLoad
// lacks: OpLoad.*OpLoad
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  b = a + 1u;
  result[0] = a;
  result[1] = b;
}
