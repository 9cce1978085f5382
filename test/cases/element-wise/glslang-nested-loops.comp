// what: two counted loops copy a matrix of words
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[4][16];
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 16; ++column) copy[row][column] = src.rows[row][column];
  }
  results[id] = copy[id & 3][id * 2];
}
