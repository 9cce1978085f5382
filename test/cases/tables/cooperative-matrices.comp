// what: an element of a constant cooperative matrix in a Private array
// env: vulkan1.3
// expect: same
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
#define M coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>
layout(binding = 0) buffer B {
  uint i;
  float o;
};
M g[2];
float f() { return g[1][3]; }
void main() {
  g[0] = M(1.0);
  g[1] = M(2.0);
  o = f();
}
