// what: unrolling a mediump sum of one term does not decorate that sum twice
// env: vulkan1.2
// expect: same
#version 460
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  mediump float term = float(inputs[0]);
  mediump float sum = float(inputs[1]);
  [[unroll]] for (int i = 0; i < 1; ++i) sum += term;
  results[0] = uint(sum);
}
