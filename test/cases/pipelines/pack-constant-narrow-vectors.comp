// what: packing a constant vector of 8- or 16-bit components keeps all of them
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
  u8vec4 bytes = u8vec4(1, 2, 3, 4);
  i16vec2 shorts = i16vec2(1, 2);
  f16vec2 halves = f16vec2(1.0, 2.0);
  results[0] = pack32(bytes);
  results[1] = uint(pack32(shorts));
  results[2] = packFloat2x16(halves);
}
