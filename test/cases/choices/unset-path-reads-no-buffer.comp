// what: a switch with no default makes no copy on one path, which must then read neither buffer
// env: vulkan1.1
// expect: same
// min-bytes: 128
// lacks: t_element
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint dst[]; };
layout(binding = 1) uniform A { uvec4 a[8]; };
layout(binding = 2) uniform B { uvec4 b[8]; };
void main() {
  uvec4 t[8];
  uint which = dst[100u + gl_LocalInvocationIndex] % 3u;
  switch (which) {
    case 0u: t = a; break;
    case 1u: t = b; break;
  }
  uint x = t[dst[200] & 7u].x;
  dst[gl_LocalInvocationIndex] = which < 2u ? x : 0u;
}
