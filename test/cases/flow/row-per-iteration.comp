// what: each iteration copies another row
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint sum = id;
  for (uint i = 0; i < 4; ++i) {
    uint row[16] = src.rows[i];
    sum = sum * 3 + row[sum & 15];
  }
  results[id] = sum;
}
