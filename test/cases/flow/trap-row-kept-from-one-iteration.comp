// what: the index of the copy is computed again after the copy is made
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint row[16];
  uint sum = 0;
  for (uint i = 0; i < 4; ++i) {
    uint at = (i + id) & 3;
    if (i == 0) row = src.rows[at];
    sum = sum * 3 + row[at + i];
  }
  results[id] = sum;
}
