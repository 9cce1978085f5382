// what: the loop writes each element of the source after copying it
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

void main() {
  uint copy[16];
  for (uint i = 0; i < 16; ++i) {
    copy[i] = data.a[i];
    data.a[i] = 0;
  }
  results[0] = copy[data.a[0] + 3];
}
