// what: a path that makes no copy may read any constant table, so the copy goes
// env: vulkan1.1
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint dst[]; };
void main() {
  uint t[4];
  uint which = dst[100u + gl_LocalInvocationIndex] % 3u;
  switch (which) {
    case 0u: t = uint[](3u, 1u, 4u, 1u); break;
    case 1u: t = uint[](2u, 7u, 1u, 8u); break;
  }
  if (which < 2u) dst[gl_LocalInvocationIndex] = t[dst[200] & 3u];
}
