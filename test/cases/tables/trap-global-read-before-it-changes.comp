// what: a global holds one table first and another later
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
uint table[4] = uint[](3, 1, 4, 15);

uint look_up(uint x) { return table[x & 3]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint first = look_up(id);
  if (id > 2) table = uint[](9, 2, 6, 5);
  results[id] = first * 100 + look_up(id);
}
