// what: invocations join again at the merge block of a loop, so its code does not move into the one block that breaks
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// CHECK: OpLoopMerge [[MERGE:%[0-9]+]]
// CHECK: OpStore {{%[0-9]+}} %uint_77
// CHECK-NEXT: OpBranch [[MERGE]]
// CHECK: [[MERGE]] = OpLabel
// CHECK-NOT: OpLabel
// CHECK: OpGroupNonUniformIAdd
// CHECK: OpReturn
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint left[4], total[4]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  for (uint i = 0u;; ++i) {
    if (i == id) {
      left[id] = 77u;
      break;
    }
  }
  total[id] = subgroupAdd(id);
}
