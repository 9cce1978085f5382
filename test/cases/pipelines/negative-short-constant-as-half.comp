// what: the bits of a negative 16-bit integer constant make a valid half constant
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
  int16_t bits = int16_t(-16384);
  results[0] = floatBitsToUint(float(int16BitsToFloat16(bits)));
}
