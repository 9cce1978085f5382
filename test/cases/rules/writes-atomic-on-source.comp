// what: an atomic writes the source
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

void main() {
  uint before[16] = data.a;
  atomicAdd(data.a[4], 5000);
  for (uint i = 0; i < 16; ++i) results[i] = before[i];
}
