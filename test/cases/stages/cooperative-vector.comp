// what: a component of a cooperative vector is written before its array is copied
// env: vulkan1.3
// expect: same
// run: none
#version 460
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#define V coopvecNV<float, 8>
layout(binding = 0) buffer B {
  uint i;
  float o;
};
V g[2];
float f() { return g[i][i]; }
void main() {
  V t[2];
  t[0] = V(o);
  t[1] = V(o + 1);
  t[i][3] = 2.0;
  g = t;
  o = f();
}
