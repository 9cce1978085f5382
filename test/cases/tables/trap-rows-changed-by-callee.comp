// what: a callee changes a part of arrays that differ between its calls
// env: vulkan1.1 vulkan1.3
// expect: same
// min-bytes: 48
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void mark(uint x, inout uint t[6]) {
  if ((x & 1) == 0) { t[0] = 50; t[1] = 51; t[2] = 52; }
}
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint a[6] = {1, 2, 3, 4, 5, 6}, b[6] = {7, 8, 9, 10, 11, 12};
  mark(x, a);
  mark(y, b);
  results[id] = a[id % 6] + 100 * b[id % 6];
}
