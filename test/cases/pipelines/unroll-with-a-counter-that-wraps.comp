// what: an unrolled loop whose counter wraps around keeps its iterations
// env: vulkan1.1
// expect: same
// flags: --direct-O
// lacks: OpLoopMerge
#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { uint wide; uint narrow; };
void main() {
  [[unroll]] for (uint i = 0u; i < 0xF0000000u; i += 0x70000000u) ++wide;
  [[unroll]] for (uint16_t i = 0us; i < 64000us; i += 25600us) ++narrow;
}
