// what: each element is copied by a statement of its own
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[4]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[4];
  copy[2] = src.a[2]; copy[0] = src.a[0]; copy[3] = src.a[3]; copy[1] = src.a[1];
  results[id] = copy[id & 3];
}
