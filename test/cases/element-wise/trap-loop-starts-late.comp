// what: the loop leaves the first element as it was
// env: vulkan1.1
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;

void main() {
  uint copy[16] = src.b;
  for (uint i = 1; i < 16; ++i) copy[i] = src.a[i];
  for (uint i = 0; i < 16; ++i) results[i] = copy[i];
}
