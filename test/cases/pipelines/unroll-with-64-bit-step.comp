// what: an unrolled loop whose step needs more than 32 bits keeps its number of iterations
// env: vulkan1.2
// expect: same
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  uint sum = 0u;
  [[unroll]] for (uint64_t at = 0ul; at < 0x100000004ul; at += 0x140000000ul) {
    sum = sum * 3u + inputs[uint(at >> 32)];
  }
  results[0] = sum;
}
