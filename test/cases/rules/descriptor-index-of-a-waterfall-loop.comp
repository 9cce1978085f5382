// what: a waterfall loop's descriptor index stays in the loop
// env: vulkan1.2
// expect: same
// run: none
// min-bytes: 128
#version 460
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 8) in;
layout(binding = 0) uniform U { uvec4 a[2][8]; } u[2];
layout(binding = 1) buffer B {
  uint c;
  uvec4 o[];
};
void main() {
  uint l = gl_LocalInvocationIndex, i = l & 1;
  uvec4 t[8];
  for (;;) {
    uint f = subgroupBroadcastFirst(i);
    if (f == i) {
      if (c > 500) {
        t = u[f].a[0];
        break;
      }
      t = u[f].a[1];
      break;
    }
  }
  o[l] = t[l];
}
