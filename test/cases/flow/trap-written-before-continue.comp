// what: only the path through `continue` writes the source
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

void main() {
  uint copy[16] = data.a;
  for (uint i = 0; i < 16; ++i) {
    if (i % 2 == 0) {
      data.a[i + 1] = 5000;
      continue;
    }
    results[i] = copy[i];
  }
}
