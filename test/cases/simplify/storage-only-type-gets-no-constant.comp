// what: a 16-bit type that is only for storage may have no constants, so a conversion to it stays
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify
// keeps: OpUConvert %ushort %uint_7
#version 460
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint16_t narrow; };
void main() {
  uint seven = 7u;
  narrow = uint16_t(seven);
}
