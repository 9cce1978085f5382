// what: equal loads stay in their arms if the memory can change
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify --direct-control-flow
// CHECK: OpBranchConditional
// CHECK-COUNT-2: OpUDiv
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id];
  if (x < 500u) {
    results[id] = x;
    results[id + 64u] = results[id] / 3u;
  } else {
    results[id + 128u] = results[id] / 3u;
  }
}
