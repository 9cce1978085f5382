// what: a store at a run-time index belongs to no row
// env: vulkan1.1 vulkan1.3
// expect: same
// min-bytes: 16
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[4];
  if (x > y) t = uint[](1, 2, 3, 4); else t = uint[](5, 6, 7, 8);
  t[x & 3] = 9;
  results[id] = t[id & 3];
}
