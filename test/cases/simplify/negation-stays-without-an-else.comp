// what: a negated test swaps the arms of an if, unless that would leave the first one empty
// env: vulkan1.1
// expect: same
// flags: --direct-simplify
// CHECK: [[FIRST:%[0-9]+]] = OpULessThan
// CHECK: OpBranchConditional [[FIRST]]
// CHECK: [[SECOND:%[0-9]+]] = OpLogicalNot
// CHECK: OpBranchConditional [[SECOND]]
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  if (!(inputs[id] < 500u)) results[id] = 1u;
  else results[id] = 2u;
  if (!(inputs[id] < 700u)) results[id] += 3u;
}
