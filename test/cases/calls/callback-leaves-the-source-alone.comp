// what: a copy of a Private array goes across a callback that does not write the array
// env: vulkan1.3
// expect: no-copy
// allow-bytes: 16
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
void main() {
  for (int i = 0; i < 4; ++i) weights[i] = src[i + 300] / (src[i] + 1u);
  weights[src[500] & 3u] += 1u;
  uint before[4] = weights;
  Matrix m;
  coopMatLoad(m, src, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  coopMatPerElementNV(m, m, weigh);
  coopMatStore(m, dst, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  dst[100u + gl_LocalInvocationIndex] = before[src[501] & 3u];
}
