// what: A negative entry of a table does not become a constant index, where the shader does not use it.
// env: vulkan1.0 vulkan1.2
// expect: no-copy
// lacks: AccessChain [^\n]*%int_n1
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer Source { uint mode; uint a[4]; } src;
layout(binding = 1) restrict buffer Result { uint sum; } result;

void main() {
  int slots[2] = int[2](2, -1);
  result.sum += src.a[slots[0]];
  if (src.mode > 5000u) result.sum += src.a[slots[1]];
}
