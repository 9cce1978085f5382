// what: nested loops that count up and down are unrolled
// env: vulkan1.1
// expect: same
// flags: --direct-O
// lacks: OpLoopMerge
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int hash; };
void main() {
  [[unroll]] for (int i = 3; i >= -2; i -= 2) {
    [[unroll]] for (uint j = 1u; j <= 4u; ++j) hash = hash * 31 + i * int(j);
  }
}
