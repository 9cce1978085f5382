// what: the outer loop of a nest, which has 2,048 iterations, keeps its hint for the driver
// env: vulkan1.1
// expect: same
// flags: --direct-O
// keeps: OpLoopMerge \S+ \S+ Unroll
// lacks: OpLoopMerge.*OpLoopMerge
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int result; };
void main() {
  int sum = result;
  [[unroll]] for (int i = 0; i < 2048; ++i) {
    [[unroll]] for (int j = 0; j < 4; ++j) sum += i * j;
  }
  result = sum;
}
