// what: packing four constant 16-bit components gives a valid 64-bit constant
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
  u16vec4 shorts = u16vec4(1, 2, 3, 4);
  results[0] = uint((pack64(shorts) + inputs[0]) >> 32);
}
