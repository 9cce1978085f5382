// what: a callee's per-element callback reads a Private array, so a write to it stays after the call
// env: vulkan1.3
// expect: same
// run: --groups 1
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8) in;
layout(binding = 0) readonly restrict buffer In { uint src[]; };
layout(binding = 1) restrict buffer Out { uint dst[]; };
#define Matrix coopmat<uint, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator>
uint weights[4];
uint weigh(const in uint row, const in uint col, const in uint x) { return x + weights[row & 3u]; }
void apply(uint at) {
  Matrix m;
  coopMatLoad(m, src, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  coopMatPerElementNV(m, m, weigh);
  coopMatStore(m, dst, at, 8, gl_CooperativeMatrixLayoutRowMajor);
}
void main() {
  for (int i = 0; i < 4; ++i) weights[i] = src[i + 300];
  uint next[4];
  for (int i = 0; i < 4; ++i) next[i] = src[i + 400];
  next[src[500] & 3u] += 1u;
  apply(0u);
  weights = next;
  apply(64u);
}
