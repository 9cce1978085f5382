// what: a descriptor index that is uniform in each branch is not after them
// env: vulkan1.2
// expect: same
// min-bytes: 128
// run: none
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) uniform U { uvec4 a[8]; } u[2];
layout(binding = 1) buffer B { uvec4 o[]; };
void main() {
  uint l = gl_LocalInvocationIndex, i = l & 1;
  uvec4 t[8];
  if (i == 0)
    t = u[i].a;
  else
    t = u[i].a;
  o[l] = t[l];
}
