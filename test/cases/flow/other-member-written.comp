// what: a write to another member of the block leaves the source as it is
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; uint count; uint b[16]; } data;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16] = data.a;
  data.count += 1;
  data.b[data.count & 15] = 0;
  results[id] = copy[data.count & 15];
}
