// what: a small loop with a break is unrolled
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-unroll
// lacks: OpLoopMerge
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  [[unroll]] for (uint i = 0u; i < 4u; ++i) {
    if (i > (a & 1u)) break;
    result[i & 7u] += b;
  }
}
