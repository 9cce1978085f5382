// what: a loop is not unrolled if that would only copy an inner loop
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-unroll
// keeps: OpLoopMerge %\w+ %\w+ Unroll
// lacks: OpLoopMerge.*OpLoopMerge.*OpLoopMerge
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  [[unroll]] for (uint i = 0u; i < 3u; ++i) {
    for (uint j = 0u; j < (b & 7u); ++j) result[j] += a + i;
  }
}
