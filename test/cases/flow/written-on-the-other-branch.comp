// what: the write and the read exclude each other
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

void main() {
  uint id = gl_GlobalInvocationID.x;
  for (uint i = 0; i < 4; ++i) {
    uint copy[16] = data.a;
    if (data.a[i] < 512) {
      data.a[i + 4] = i;
    } else {
      data.a[i + 8] = copy[data.a[i] & 15];
    }
  }
  results[id] = data.a[9];
}
