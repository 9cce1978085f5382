// what: arrays of long vectors, one of specialized length, are read in place
// env: vulkan1.3
// needs: current
// expect: no-copy
// allow-bytes: 96
// run: none
#version 460
#extension GL_EXT_long_vector : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint dst[]; };
layout(constant_id = 0) const int kWidth = 6;
vector<uint, kWidth> rows[4];
uint pick(vector<uint, kWidth> all[4], uint at) { return all[at & 3u][at % uint(kWidth)]; }
void main() {
  const vector<uint, 8> table[2] = {vector<uint, 8>(1u), vector<uint, 8>(5u)};
  uint at = dst[100u + gl_LocalInvocationIndex];
  for (uint i = 0u; i < 4u; ++i) rows[(at + i) & 3u] = vector<uint, kWidth>(at + i);
  dst[gl_LocalInvocationIndex] = table[at & 1u][at & 7u] + pick(rows, at);
}
