// what: each branch stores another constant table
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
const uint kLow[4] = uint[](1, 7, 3, 9), kHigh[4] = uint[](50, 20, 80, 40);

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint t[4];
  if (id > 3) t = kLow; else t = kHigh;
  results[id] = t[id & 3];
}
