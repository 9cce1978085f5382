#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Data { uint a[16]; } data[4];

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = data[1].a[id] * 1024 + data[3].a[id];
}
