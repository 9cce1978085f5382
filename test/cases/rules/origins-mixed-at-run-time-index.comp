// what: a run-time index chooses between rows of different origins
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint both[2][16] = uint[][](src.b, src.a);
  results[id] = both[id & 1][id];
}
