// what: a last return that reads a buffer is skipped by a flag
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// CHECK: OpPhi %bool
// CHECK: OpUDiv
// CHECK-NOT: OpUDiv
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
uint pick(uint x, uint y) {
  if (x < 500u) {
    if (y < 300u) return inputs[x];
    y += 7u;
  }
  return inputs[y] / (x + 1u);
}
void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(inputs[id], inputs[id + 64u]);
}
