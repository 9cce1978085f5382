// what: a constant array is stored to a parameter through a copy of the pointer, which SPIRV-Cross does not drop; a local needs none
// env: vulkan1.1
// flags: --value-to-let
// expect: same
// CHECK: OpStore %local
// CHECK: [[COPY:%[0-9]+]] = OpCopyObject {{%[A-Za-z0-9_]+}} %table{{$}}
// CHECK-NEXT: OpStore [[COPY]]
#version 460
layout(binding = 0) buffer Data { uint data[]; };
void fill(out uint table[3]) { table = uint[](5u, 7u, 11u); }
void main() {
  uint local[3] = uint[](1u, 2u, 3u);
  uint filled[3];
  fill(filled);
  data[gl_LocalInvocationIndex] = filled[data[1] % 3u] + local[data[2] % 3u];
}
