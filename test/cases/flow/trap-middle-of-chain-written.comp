// what: the last copy keeps what the middle one held
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint first[16] = src.a;
  first[id] = 5000;
  uint second[16] = first;
  first[id] = 6000;
  results[id] = second[src.a[0] & 7] + second[id] * 3 + first[id];
}
