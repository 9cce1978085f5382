// what: Unrolling leaves no negative constant in an access chain, where the shader tests the index first.
// env: vulkan1.0 vulkan1.2
// expect: same
// lacks: AccessChain [^\n]*%int_n1
#version 450
#extension GL_EXT_control_flow_attributes : enable
layout(local_size_x = 1) in;
layout(binding = 0) restrict readonly buffer Source { int first; uint a[4]; } src;
layout(binding = 1) restrict buffer Result { uint sum; } result;

void main() {
  uint copy[4] = src.a;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    if (i > (src.first & 1)) result.sum += copy[i - 1];
  }
}
