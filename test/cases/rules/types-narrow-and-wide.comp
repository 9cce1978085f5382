// what: 8-, 16- and 64-bit elements keep their width
// env: vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Mixed { uint8_t bytes[16]; int16_t shorts[16]; uint64_t longs[16]; float16_t halves[4]; };
layout(binding = 1) readonly buffer In { Mixed stored; };

uint pick(Mixed mixed, uint at) {
  return uint(mixed.bytes[at]) + uint(mixed.shorts[uint16_t(at)]) * 3 +
         uint(mixed.longs[at] >> 31) + uint(float16BitsToUint16(mixed.halves[at & 3]));
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(stored, id);
}
