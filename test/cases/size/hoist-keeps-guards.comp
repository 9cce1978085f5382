// what: a division, a buffer load and a run-time index stay under the branches that guard them
// env: vulkan1.1
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: OpBranchConditional
// CHECK-DAG: OpUDiv
// CHECK-DAG: OpAccessChain %_ptr_Uniform_uint
// CHECK-DAG: OpAccessChain %_ptr_PushConstant_uint %{{.*}} %int_2
// CHECK: OpBranchConditional
// CHECK-DAG: OpUDiv
// CHECK-DAG: OpAccessChain %_ptr_Uniform_uint
// CHECK-DAG: OpAccessChain %_ptr_PushConstant_uint %{{.*}} %int_2
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

layout(binding = 1) uniform Optional { uint extra; };
layout(push_constant) uniform Push { uint count, index, table[4]; };

void main() {
  uint n = count & 3u, i = index & 7u;
  bool is_safe = bool(uint(n != 0u) & uint(i < 4u));
  if (is_safe) v[0] = 100u / n + extra + table[i];
  v[1] += 1u;
  if (is_safe) v[2] = 100u / n * extra * table[i];
}
