// what: one variable holds three copies in turn
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -g -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; uint rows[4][16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16] = src.a;
  uint sum = copy[id];
  copy = src.b;
  sum = sum * 3 + copy[sum & 15];
  copy = src.rows[sum & 3];
  results[id] = sum * 3 + copy[sum & 15];
}
