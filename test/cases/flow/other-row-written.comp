// what: rows with different constant indices do not overlap
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint at; uint rows[2][16]; } data;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16] = data.rows[0];
  data.rows[1][data.at & 15] = 0;
  results[id] = copy[data.at & 15];
}
