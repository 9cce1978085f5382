// what: both branches copy a row of one array, so only the index differs
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint row[16];
  if (id < 3) {
    row = src.rows[id];
  } else {
    row = src.rows[3];
  }
  results[id] = row[id * 2];
}
