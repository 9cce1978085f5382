// what: a table that branches fill is passed on whole
// env: vulkan1.1 vulkan1.3
// expect: no-copy
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
uint pick(const uint t[4], uint i) { return t[i & 3]; }
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[4];
  if (x > y) { t[0] = 5; t[1] = 6; t[2] = 7; t[3] = 8; }
  else { t[0] = 9; t[1] = 10; t[2] = 11; t[3] = 12; }
  results[id] = pick(t, id) + 20 * pick(t, x);
}
