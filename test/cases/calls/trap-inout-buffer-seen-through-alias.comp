// what: the buffer of an inout argument is read through another binding meanwhile
// env: vulkan1.1 vulkan1.2
// expect: same
// run: --alias 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;
layout(binding = 2) readonly buffer View { uint view[16]; };

void shift(inout uint a[16]) {
  for (uint i = 1; i < 16; ++i) a[i] = view[i - 1];
}

void main() { shift(data.a); }
