#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  a[id] += id + 1;
  results[id] = a[id];
}
