// what: after the branch the variable holds either source
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16] = src.a;
  uint sum = copy[id];
  if (id % 3 == 0) copy = src.b;
  results[id] = sum * 3 + copy[sum & 15];
}
