// what: a push constant is read in each arm where only the arm makes its index uniform
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify --direct-control-flow
// CHECK: OpBranchConditional
// CHECK-COUNT-2: OpAccessChain %_ptr_PushConstant
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
layout(push_constant) uniform Push { uint scales[2]; };
void main() {
  uint id = gl_GlobalInvocationID.x, side = inputs[id] & 1u;
  if (side == 0u) results[id] = scales[side] / 3u;
  else results[id] += scales[side] / 3u;
}
