// what: a 16-bit max of constants, which the folder declines, still reaches the phi after its branch
// env: vulkan1.2
// expect: same
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  float16_t low = 1.0hf;
  float16_t value = 9.0hf;
  if (inputs[0] < 2000u) value = max(low, 2.0hf);
  results[0] = uint(value);
}
