// what: the source is written before the copy and after the last read
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gV
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

void main() {
  uint id = gl_GlobalInvocationID.x;
  data.a[3] = 7;
  uint copy[16] = data.a;
  uint sum = copy[data.a[0] & 15] + copy[3];
  data.a[3] = sum;
  results[id] = sum;
}
