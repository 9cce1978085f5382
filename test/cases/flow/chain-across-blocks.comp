// what: a copy of a part of a copy of a copy
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint all[4][16] = src.rows;
  uint sum = all[1][id];
  if (sum > 100) {
    uint again[4][16] = all;
    uint row[16] = again[sum & 3];
    sum += row[id + 1];
  }
  results[id] = sum;
}
