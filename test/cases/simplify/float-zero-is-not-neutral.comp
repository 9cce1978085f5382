// what: x + 0.0 and x * 0.0 stay, since x may be -0.0 or infinite
// env: vulkan1.1
// expect: same
// flags: --direct-simplify
// keeps: OpFAdd
// keeps: OpFMul
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float x, sum, product; };
void main() {
  sum = x + 0.0;
  product = x * 0.0;
}
