// what: a store into a null array of specialized length is not folded to a constant of another length
// env: vulkan1.1
// expect: same
// flags: --direct-O
// lacks: OpConstantComposite %_arr_int
#version 460
#extension GL_EXT_null_initializer : require
layout(constant_id = 0) const int SIZE = 4;
layout(binding = 0) buffer Data { int choice; int given; int result; };
void main() {
  int sparse[SIZE] = {};
  sparse[3] = 7777;
  if (choice > 0) sparse[1] = given;
  result = sparse[3] + sparse[1];
}
