// what: in HLSL the member of a uniform block is a global called instance_member
// env: vulkan1.1
// flags: --rename-conflicts
// expect: same
// CHECK: "light_color_1"
#version 460
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Light { uint color; } light;
void main() {
  uint light_color = light.color + 1u;
  data[0] = light_color * light.color;
}
