// what: a subgroup operation after a continue sees only the invocations that did not take it
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// CHECK: OpLoopMerge %{{[0-9]+}} [[NEXT:%[0-9]+]]
// CHECK: OpBranch [[NEXT]]{{$}}
// CHECK-NOT: OpBranch [[NEXT]]{{$}}
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, sum = 0u;
  for (uint i = 0u; i < 4u; ++i) {
    uint x = inputs[id + i];
    if (x > 300u) {
      if ((x & 1u) != 0u) continue;
      sum += subgroupAdd(x);
    }
    sum = sum * 3u + subgroupBallotBitCount(subgroupBallot(true));
  }
  results[id] = sum;
}
