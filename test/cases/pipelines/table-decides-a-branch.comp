// what: a branch on a table entry goes once the entry's index is known
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// flags: --direct-O
// lacks: OpBranchConditional
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint v[]; } data;

const uint kTaps[4] = uint[](3u, 0u, 5u, 0u);

void main() {
  uint id = gl_LocalInvocationIndex;
  [[unroll]] for (uint i = 0u; i < 4u; ++i) {
    if (kTaps[i] != 0u) data.v[4u * id + i] *= kTaps[i];
  }
}
