// what: a specialization constant has no value yet, so both arms stay
// env: vulkan1.1
// expect: unchanged
// flags: --direct-control-flow
// keeps: OpBranchConditional %fast
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
layout(constant_id = 0) const bool fast = true;
void main() {
  if (fast) a = 10u;
  else b = 20u;
}
