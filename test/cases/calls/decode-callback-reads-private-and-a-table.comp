// what: the decode function of a tensor load reads a Private array and a table, as any callee might
// env: vulkan1.3
// expect: same
// run: none
// CHECK: OpEntryPoint GLCompute %main "main" {{.*}}%indexable
// CHECK: OpCooperativeMatrixLoadTensorNV
// CHECK: OpStore %weights
// CHECK: OpCooperativeMatrixLoadTensorNV
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8) in;
layout(binding = 0) readonly restrict buffer In { uint src[]; };
layout(binding = 1) restrict buffer Out { uint dst[]; };
#define Matrix coopmat<uint, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator>
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Packed { uint word; };
uint weights[4];
uint decode(const in Packed block, const in uint block_at[2], const in uint at[2]) {
  const uint table[4] = uint[](1u, 2u, 5u, 7u);
  return weights[block.word & 3u] + table[at[0] & 3u];
}
void main() {
  Matrix a, b;
  tensorLayoutNV<2> tensor = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 8, 8);
  for (int i = 0; i < 4; ++i) weights[i] = src[i + 300];
  uint next[4];
  for (int i = 0; i < 4; ++i) next[i] = src[i + 400];
  next[src[500] & 3u] += 1u;
  coopMatLoadTensorNV(a, src, 0, tensor, decode);
  weights = next;
  coopMatLoadTensorNV(b, src, 0, tensor, decode);
  coopMatStore(a + b, dst, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
}
