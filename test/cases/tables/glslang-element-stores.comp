// what: one constant is stored to each element
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  uint table[8];
  table[0] = 3; table[1] = 1; table[2] = 4; table[3] = 15;
  table[7] = 5; table[6] = 6; table[5] = 2; table[4] = 9;
  results[id] = table[results[id] & 7];
}
