// what: keywords and built-ins of all four languages are avoided by default
// env: vulkan1.1
// flags: --rename-conflicts
// expect: same
// CHECK: "float4_1"
// CHECK: "kernel_1"
// CHECK: "fn_1"
// CHECK: "refract_1"
// CHECK: "lerp_1"
// CHECK: "matrixCompMult_1"
#version 460
layout(binding = 0) buffer Data { uint data[]; };
void main() {
  uint float4 = data[0], kernel = data[1], fn = data[2], refract = data[3];
  uint lerp = data[4], matrixCompMult = data[5];
  data[6] = float4 + kernel + fn + refract + lerp + matrixCompMult;
}
