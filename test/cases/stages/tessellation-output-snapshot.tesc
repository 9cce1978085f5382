// what: other invocations write the outputs, so none is read in place of its copy
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 32
// lacks: OpControlBarrier.*OpControlBarrier.*AccessChain [^\n]* %weights
#version 460
layout(vertices = 4) out;
layout(location = 0) patch out float weights[8];
layout(location = 8) out float sums[];

void main() {
  weights[gl_InvocationID] = 1.0;
  weights[gl_InvocationID + 4] = 2.0;
  barrier();
  float seen[8] = weights;
  barrier();
  sums[gl_InvocationID] = seen[int(seen[0]) + gl_InvocationID];
}
