// what: the row to copy back to was chosen before the call
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;
uint cursor = 0;

void bump(inout uint a[16]) {
  a[2] += 5000;
  cursor += 1;
  a[3] += 6000;
}

void main() {
  uint rows[4][16] = src.rows;
  bump(rows[cursor]);
  for (uint i = 0; i < 32; ++i) results[i] = rows[i >> 4][i & 15];
}
