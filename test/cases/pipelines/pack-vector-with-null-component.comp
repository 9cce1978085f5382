// what: packing a null vector with one component set gives a valid 64-bit constant
// env: vulkan1.2
// expect: same
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_null_initializer : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  uvec2 words = {};
  words.y = 5u;
  results[0] = uint(packUint2x32(words) >> 32);
}
