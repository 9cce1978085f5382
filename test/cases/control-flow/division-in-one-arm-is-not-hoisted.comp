// what: code that only some paths run stays under its test
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify --direct-control-flow
// CHECK: OpBranchConditional
// CHECK: OpUDiv
// CHECK: OpBranchConditional
// CHECK: OpUDiv
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], divisor = x & 3u;
  if (divisor == 1u) results[id] = x / divisor;
  else if (divisor != 0u) results[id] += x / divisor;
}
