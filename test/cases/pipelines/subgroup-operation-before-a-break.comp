// what: the block before a break stays in its iteration, where one invocation is active
// env: vulkan1.1
// expect: same
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 2) in;
layout(binding = 0) buffer Out { uint counts[2]; };

void main() {
  uint count;
  while (true) {
    if (gl_LocalInvocationIndex == subgroupBroadcastFirst(gl_LocalInvocationIndex)) {
      count = subgroupAdd(1u);
      break;
    }
  }
  counts[gl_LocalInvocationIndex] = count;
}
