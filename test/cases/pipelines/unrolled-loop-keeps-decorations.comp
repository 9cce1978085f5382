// what: unrolling does not drop NonUniform or NoContraction from a loop's body
// env: vulkan1.2
// expect: same
// run: none
// flags: --direct-O
// lacks: OpLoopMerge
// keeps: OpDecorate (%\d+) NonUniform.*\1 = OpAccessChain %\w+ %sources %\w+ %int_0 %uint_0
// keeps: OpDecorate (%\d+) NonUniform.*\1 = OpAccessChain %\w+ %sources %\w+ %int_0 %uint_1
// keeps: OpDecorate (%\d+) NoContraction.*OpDecorate (%\d+) NoContraction.*\1 = OpFMul.*\2 = OpFMul
#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { float sums[]; };
layout(binding = 1) buffer In { float terms[2]; } sources[2];

void main() {
  uint id = gl_LocalInvocationIndex;
  [[unroll]] for (uint i = 0u; i < 2u; ++i) sums[id] += sources[nonuniformEXT(id & 1u)].terms[i];
  precise float exact = sums[id];
  [[unroll]] for (uint i = 0u; i < 2u; ++i) exact = exact * exact + sums[4u + i];
  sums[id] = exact;
}
