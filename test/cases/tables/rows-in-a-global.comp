// what: one callee fills the start of a Private array, and another reads it
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// min-functions: 3
// debug: -gV
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
uint w[6];
uint prepare(uint level) {
  if (level < 200) { w[0] = 2; w[1] = 1; return 2; }
  if (level < 500) { w[0] = 20; w[1] = 15; w[2] = 6; w[3] = 1; return 4; }
  w[0] = 252; w[1] = 210; w[2] = 120; w[3] = 45; w[4] = 10; w[5] = 1;
  return 6;
}
uint weight(uint i) { return w[i]; }
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint count = prepare(x);
  results[id] = weight(id % count) + 1000 * weight(y % count);
}
