// what: a copy that is read after its write-back does not see the in-place loop of a second copy
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x=1) in;
layout(binding=0) buffer B { uint a[64]; } b;
layout(push_constant) uniform P { uint i, x; } p;
void main() {
  uint t[64] = b.a;
  t[p.i & 63u] = p.x;
  b.a = t;
  uint u[64] = b.a;
  for (uint k = 0u; k < 64u; ++k) u[k] += t[(k + 63u) & 63u];
  b.a = u;
}
