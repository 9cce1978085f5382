// what: one element of the would-be table is a run-time value
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  uint table[8] = uint[](3, 1, 4, 15, 9, 2, 6, 5);
  table[5] = results[id];
  results[id] = table[id] + table[(id + 5) & 7];
}
