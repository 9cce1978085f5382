// what: two inout rows with run-time indices are the same row
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void mingle(inout uint a[16], inout uint b[16]) {
  for (uint i = 0; i < 16; ++i) {
    a[i] += 7;
    b[i] += a[15 - i];
  }
}

void main() {
  uint rows[4][16] = src.rows;
  mingle(rows[src.rows[0][0] >> 10], rows[src.rows[0][1] >> 10]);
  for (uint i = 0; i < 16; ++i) results[i] = rows[0][i];
}
