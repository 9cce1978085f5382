// what: a value that only a specialized branch sets stays behind that branch, for the driver to drop
// env: vulkan1.1
// expect: same
// flags: --direct-O
// CHECK: OpBranchConditional %enabled
// CHECK: OpPhi
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
layout(constant_id = 0) const bool enabled = true;
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id] / 7u, value;
  if (enabled) value = x;
  results[id] = value;
}
