// what: each iteration changes what the next one reads
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

void main() {
  uint seen[4];
  for (uint i = 0; i < 4; ++i) {
    seen[i] = data.a[0];
    data.a[0] += seen[i] + 1;
  }
  results[0] = seen[0] + seen[1] * seen[2] - seen[3];
}
