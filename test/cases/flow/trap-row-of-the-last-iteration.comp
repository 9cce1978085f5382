// what: the read sees the row that the iteration before copied
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint sum = id;
  uint row[16] = src.rows[3];
  for (uint i = 0; i < 3; ++i) {
    sum = sum * 3 + row[sum & 15];
    row = src.rows[i];
  }
  results[id] = sum + row[id];
}
