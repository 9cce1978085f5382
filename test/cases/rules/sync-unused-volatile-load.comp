// what: the clean-up keeps a volatile load that nothing uses
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// CHECK: [[P:%[0-9]+]] = OpAccessChain {{.*}} %device
// CHECK: OpLoad %uint [[P]]
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
layout(binding = 2) volatile buffer Device { uint status; } device;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16] = src.a;
  uint ignored = device.status;
  results[id] = copy[id];
}
