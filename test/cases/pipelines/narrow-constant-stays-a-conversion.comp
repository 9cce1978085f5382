// what: folding must not make a 16-bit constant in a module that may only store such values
// env: vulkan1.1
// expect: same
// lacks: OpConstant %ushort
#version 460
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint16_t results[]; };

void main() {
  uint seven = 7;
  results[gl_GlobalInvocationID.x] = uint16_t(seven * 1000);
}
