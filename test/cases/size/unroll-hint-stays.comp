// what: a loop that asks to be unrolled is left to the driver, with its hint
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: OpLoopMerge {{.*}} Unroll
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

void main() {
  [[unroll]] for (uint i = 0u; i < 8u; ++i) v[i] += v[i + 8u] * i;
}
