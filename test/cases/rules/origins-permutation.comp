// what: all elements come from one array, in another order
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[4]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[4] = uint[](src.a[0], src.a[2], src.a[1], src.a[3]);
  results[id] = copy[id & 3];
}
