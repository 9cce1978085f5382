// what: two elements of a descriptor array may be one buffer
// env: vulkan1.1 vulkan1.2
// expect: same
// run: --alias 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data[2];

void main() {
  uint before[16] = data[0].a;
  for (uint i = 0; i < 16; ++i) data[1].a[i] = before[15 - i] + 1;
}
