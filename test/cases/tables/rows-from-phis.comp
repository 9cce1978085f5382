// what: once a callee is inlined and promoted, its branches are a phi or a select for each element
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// flags: --direct-O
// CHECK: OpPhi %uint
// CHECK-NOT: OpPhi
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void fill(uint x, uint y, out uint t[5]) {
  t[4] = 7;
  if (x > y) {
    results[64] = 1;
    t[0] = 1; t[1] = 2; t[2] = 3; t[3] = 4;
  } else if (x > 300) {
    t[0] = 5; t[1] = 6; t[2] = 7; t[3] = 8; t[4] = 9;
  } else {
    t[0] = 10; t[1] = 11; t[2] = 12; t[3] = 13;
  }
}
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[5];
  fill(x, y, t);
  results[id] = t[id % 5];
}
