// what: a highp value that an unrolled loop assigns to a mediump variable does not become RelaxedPrecision
// env: vulkan1.2
// expect: same
// lacks: OpDecorate (%\w+) RelaxedPrecision.*\1 = OpFAdd
#version 460
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  highp float exact = float(inputs[0]) * 1000.0 + 0.25;
  mediump float rough = 0.0;
  [[unroll]] for (int i = 0; i < 2; ++i) {
    results[i] = floatBitsToUint(rough);
    rough = exact;
  }
  results[2] = floatBitsToUint(exact);
}
