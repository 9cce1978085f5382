// what: the table is stored again in each iteration, in two functions
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -g -gV
// CHECK: OpVariable %_ptr_{{(Private|Function)}}__arr
// CHECK-NOT: OpVariable %_ptr_{{(Private|Function)}}__arr
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
const uint kTable[16] = uint[](3, 1, 4, 15, 9, 2, 6, 5, 35, 8, 97, 93, 23, 84, 62, 64);

uint scramble(uint x) { return kTable[x & 15] + x; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint x = results[id];
  for (uint i = 0; i < 4; ++i) x = scramble(x) * 3 + kTable[(x >> 2) & 15];
  results[id] = x;
}
