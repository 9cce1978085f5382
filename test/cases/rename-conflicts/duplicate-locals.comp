// what: the first of several keeps its name, and a new name takes none that is in use
// env: vulkan1.1
// flags: --rename-conflicts
// expect: same
// CHECK: "i"
// CHECK: "i_2"
// CHECK: "i_1"
// CHECK: "i_3"
#version 460
layout(binding = 0) buffer Data { uint data[]; };
void main() {
  for (uint i = 0u; i < 2u; ++i) data[i] = 1u;
  for (uint i = 2u; i < 4u; ++i) data[i] = 2u;
  uint i_1 = data[5];
  for (uint i = 6u; i < 8u; ++i) data[i] = i_1;
}
