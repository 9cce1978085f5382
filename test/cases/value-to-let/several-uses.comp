// what: a value that is used twice is bound, and named after what was loaded
// env: vulkan1.1
// flags: --eliminate-local-multi-store --eliminate-dead-code-aggressive --value-to-let
// expect: same
// CHECK: %light_color = OpCopyObject
// CHECK: %light_position_y = OpCopyObject
// CHECK: %LocalInvocationID_x = OpCopyObject
// CHECK: OpIMul %uint %light_color %light_color
// CHECK-NOT: OpCopyObject
#version 460
struct Light { uvec2 position; uint color; };
layout(binding = 0) readonly buffer Scene { Light light; };
layout(binding = 1) buffer Data { uint data[]; };
void main() {
  uint a = light.color;
  uint b = light.position.y;
  uint c = gl_LocalInvocationID.x;
  data[c] = a * a + b * b + c;
}
