// what: equal expressions on specialization constants and equal local structs are merged; blocks keep their names, and arrays their strides
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK-DAG: OpName %Data "Data"
// CHECK-DAG: OpName %Twin "Twin"
// CHECK-DAG: ArrayStride 16
// CHECK: OpTypeStruct %uint %float
// CHECK-NOT: OpTypeStruct %uint %float
// CHECK: OpSpecConstantOp %uint IMul
// CHECK-NOT: OpSpecConstantOp
// CHECK: OpFunction
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

layout(binding = 1) buffer Twin { uint w[16]; };
layout(binding = 2, std140) uniform Wide { uint u[16]; };
struct A { uint n; float x; };
struct B { uint m; float y; };
A a[4];
B b[4];
layout(constant_id = 0) const uint N = 3u;

void main() {
  for (uint i = 0u; i < 4u; ++i) {
    a[i] = A(i > 0u ? a[i / 2u].n + v[i] : 1u, 1.0);
    b[i] = B(i > 0u ? b[i / 2u].m + w[i] : 2u, 2.0);
  }
  v[5] = a[v[6] & 3u].n + N * 5u;
  v[4] = uint(a[v[7] & 3u].x + b[w[8] & 3u].y);
  w[5] = b[w[6] & 3u].m + u[w[7] & 15u] + N * 5u;
}
