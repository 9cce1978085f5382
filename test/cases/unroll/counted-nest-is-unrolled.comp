// what: both loops of a nest that ask for it are unrolled
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-unroll
// lacks: OpLoopMerge
// CHECK-COUNT-6: OpStore
// CHECK-NOT: OpStore
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  [[unroll]] for (uint i = 0u; i < 2u; ++i) {
    [[unroll]] for (uint j = 0u; j < 3u; ++j) result[3u * i + j] += a;
  }
}
