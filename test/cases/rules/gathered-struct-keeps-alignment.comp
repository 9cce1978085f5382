// what: a gathered struct keeps the alignment of its 64-bit member
// env: vulkan1.2
// expect: same
// run: --addresses 1
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
struct S {
  uint64_t a;
  uint b;
  uint c;
};
layout(buffer_reference, std430, buffer_reference_align = 16) buffer R { S s[4]; };
layout(push_constant) uniform P { R r; };
layout(binding = 0) buffer B {
  uint i;
  uint64_t o;
};
void main() {
  R p = r;
  S t[4];
  for (int k = 0; k < 4; k++) {
    t[k].a = p.s[k].a;
    t[k].b = p.s[k].b;
    t[k].c = p.s[k].c;
  }
  o = t[i & 3].a;
}
