// what: a conditional change of a struct that holds a device address needs no null constant
// env: vulkan1.1 vulkan1.2
// expect: same
// run: none
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x=1) in;
layout(buffer_reference) buffer R { uint v; };
struct S { R r; uint k; uint l; };
layout(binding=0) buffer B { S a[16]; } b;
layout(push_constant) uniform P { R r; uint i, x; } p;
void main() {
  S t[16] = b.a;
  if (p.x > 3u) t[p.i & 15u] = S(p.r, 1u, 2u);
  b.a = t;
}
