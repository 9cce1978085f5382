// what: a callee fills the start of an out array, for two callers
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// min-functions: 2
// debug: -gV
// remark: removed: `a`
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
uint weights(uint level, out uint w[6]) {
  if (level < 200) { w[0] = 2; w[1] = 1; return 2; }
  if (level < 500) { w[0] = 20; w[1] = 15; w[2] = 6; w[3] = 1; return 4; }
  w[0] = 252; w[1] = 210; w[2] = 120; w[3] = 45; w[4] = 10; w[5] = 1;
  return 6;
}
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint a[6], b[6];
  uint m = weights(x, a), n = weights(y, b);
  results[id] = a[id % m] + 1000 * b[id % n];
}
