// what: of two loops of 128 iterations, the one with a return stays and keeps its hint
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-unroll
// keeps: OpLoopMerge %\w+ %\w+ Unroll.*OpUGreaterThan
// lacks: OpLoopMerge.*OpLoopMerge
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  [[unroll]] for (uint i = 0u; i < 128u; ++i) {
    if (i > (a & 1u)) return;
    result[i & 7u] += b;
  }
  [[unroll]] for (uint i = 0u; i < 128u; ++i) result[i & 7u] ^= c + i;
}
