// what: a push constant that several branches read is loaded once, and the choices become one select
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: OpAccessChain %_ptr_PushConstant_uint
// CHECK-NOT: OpAccessChain %_ptr_PushConstant_uint
// CHECK: OpSelect %uint
// CHECK-NOT: OpSelect %uint
// CHECK-NOT: OpAccessChain %_ptr_PushConstant_uint
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

layout(constant_id = 0) const uint kWidth = 0u;
layout(push_constant) uniform Push { uint width; };
#define WIDTH (kWidth == 0u ? width : kWidth)

void main() {
  if (v[0] > 300u) v[1] = v[2] * WIDTH;
  if (v[3] > 300u) v[4] = v[5] + WIDTH;
  for (uint i = 0u; i < (v[6] & 3u); ++i) v[8u + i] = WIDTH;
  v[15] += 1u;
}
