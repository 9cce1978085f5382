// what: a callee writes the copy through an inout parameter
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void mark(inout uint word) { word += 5000; }

void main() {
  uint copy[16] = src.a;
  mark(copy[src.a[0] & 15]);
  for (uint i = 0; i < 16; ++i) results[i] = copy[i];
}
