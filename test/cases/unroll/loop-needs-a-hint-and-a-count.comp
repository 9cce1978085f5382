// what: a loop stays if it does not ask for unrolling, or if its count is known only at run time
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-unroll
// keeps: OpLoopMerge %\w+ %\w+ None.*OpLoopMerge %\w+ %\w+ Unroll
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  for (uint i = 0u; i < 3u; ++i) result[i] += a;
  [[unroll]] for (uint i = 0u; i < (b & 7u); ++i) result[i] += c;
}
