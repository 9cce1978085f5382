// what: bindings and specialization constants stay, also when only a removed copy used them
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// CHECK-DAG: OpDecorate %unread Binding 2
// CHECK-DAG: OpDecorate %idle Binding 3
// CHECK-DAG: SpecId 4
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
layout(binding = 2) uniform Unread { uint a[16]; } unread;
layout(binding = 3) buffer Idle { uint a[]; } idle;
layout(constant_id = 4) const uint kUnused = 1;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint dead[16] = unread.a;
  uint copy[16] = src.a;
  results[id] = copy[id];
}
