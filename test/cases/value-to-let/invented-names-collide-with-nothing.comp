// what: an invented name is no keyword, no global, and no cbuffer member of HLSL
// env: vulkan1.1
// flags: --eliminate-local-multi-store --eliminate-dead-code-aggressive --value-to-let
// expect: same
// CHECK: %line_1 = OpCopyObject
// CHECK: %sun_color_1 = OpCopyObject
// CHECK: %sum_1 = OpCopyObject
#version 460
layout(binding = 0) buffer Data { uint line; uint result; };
layout(binding = 1) uniform Sun { uint color; } sun;
uint sum;
void main() {
  uint a = line;
  uint b = sun.color;
  uint c = a + b;
  sum = a * b * c;
  result = sum + c;
}
