// what: rows of different origins are each read from their own
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint both[2][16];
  both[0] = src.b;
  both[1] = src.a;
  results[id] = both[0][id] * 1024 + both[1][id + 8];
}
