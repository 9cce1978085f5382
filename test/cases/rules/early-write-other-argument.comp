// what: the out argument is also the in argument
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void reverse(uint from[16], out uint to[16]) {
  for (uint i = 0; i < 16; ++i) to[i] = from[15 - i];
}

void main() {
  uint a[16];
  for (uint i = 0; i < 16; ++i) a[i] = src.a[i] * src.a[0];
  reverse(a, a);
  for (uint i = 0; i < 16; ++i) results[i] = a[i];
}
