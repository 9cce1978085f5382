// what: element i comes from row i, column i
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[4] = uint[](src.rows[0][0], src.rows[1][1], src.rows[2][2], src.rows[3][3]);
  results[id] = copy[id & 3];
}
