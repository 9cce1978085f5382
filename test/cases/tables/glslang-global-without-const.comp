// what: a global that only its initializer writes
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
uint table[16] = uint[](3, 1, 4, 15, 9, 2, 6, 5, 35, 8, 97, 93, 23, 84, 62, 64);

uint look_up(uint x) { return table[x & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = look_up(look_up(results[id]));
}
