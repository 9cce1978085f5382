// what: 16-bit values may only be loaded and converted, so the wide copy has no narrow twin
// env: vulkan1.1
// expect: same
#version 460
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer In { uint16_t stored[16]; };

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint wide[16];
  for (uint i = 0; i < 16; ++i) wide[i] = uint(stored[i]);
  results[id] = pick(wide, id * 3);
}
