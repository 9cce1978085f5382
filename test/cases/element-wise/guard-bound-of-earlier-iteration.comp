// what: a bound that changes in an outer loop does not guard what earlier iterations filled
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x=1) in;
layout(binding=0) uniform U { uvec4 s[16]; } u;
layout(binding=1) buffer O { uint o[64]; };
layout(push_constant) uniform P { uint i, x; } p;
void main() {
  uint x[8];
  uint j = (p.i & 3u) + 2u;
  uint r;
  for (r = 0u; r < 8u; ++r) {
    uint row[8] = uint[8](0u,0u,0u,0u,0u,0u,0u,0u);
    for (uint i = 0u; i < r; ++i) row[i] = u.s[i].x;
    x[r] = row[j];
  }
  uint q = p.x & 1u;
  if (j < r) o[0] = x[q];
}
