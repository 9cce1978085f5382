// what: a row with a run-time index may be the source
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint at; uint rows[2][16]; } data;

void main() {
  uint copy[16] = data.rows[0];
  data.rows[data.at >> 10][5] = 5000;
  for (uint i = 0; i < 16; ++i) results[i] = copy[i];
}
