// what: the callback of a reduction reads a Private array and a table, as any callee might
// env: vulkan1.3
// expect: same
// CHECK: OpEntryPoint GLCompute %main "main" {{.*}}%indexable
// CHECK: OpCooperativeMatrixReduce
// CHECK: OpStore %weights
// CHECK: OpCooperativeMatrixReduce
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8) in;
layout(binding = 0) readonly restrict buffer In { uint src[]; };
layout(binding = 1) restrict buffer Out { uint dst[]; };
#define Matrix coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator>
float weights[4];
float combine(const in float a, const in float b) {
  const float table[4] = float[](1., 2., 5., 7.);
  return a + weights[uint(b) & 3u] + table[uint(a) & 3u];
}
void main() {
  Matrix m, sums;
  coopMatLoad(m, src, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  for (int i = 0; i < 4; ++i) weights[i] = float(src[i + 300]);
  float next[4];
  for (int i = 0; i < 4; ++i) next[i] = float(src[i + 400]);
  next[src[500] & 3u] += 1.;
  coopMatReduceNV(sums, m, gl_CooperativeMatrixReduceRowNV, combine);
  weights = next;
  coopMatReduceNV(m, sums, gl_CooperativeMatrixReduceRowNV, combine);
  coopMatStore(m, dst, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
}
