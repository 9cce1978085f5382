// what: the source changes, so the two elements that are read are loaded early
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gV
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

void main() {
  uint before[16] = data.a;
  for (uint i = 0; i < 16; ++i) data.a[i] = i;
  results[0] = before[3] * 1024 + before[12];
}
