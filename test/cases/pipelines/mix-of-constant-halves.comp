// what: a mix of constant vectors whose result is exact is folded, in halves and in floats
// env: vulkan1.2
// expect: same
// flags: --direct-O
// lacks: FMix
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { vec2 results[]; };
void main() {
  f16vec2 from = f16vec2(1), to = f16vec2(3, 5), weight = f16vec2(0.5);
  results[0] = vec2(mix(from, to, weight));
  vec2 wide_from = vec2(1), wide_to = vec2(3, 5), wide_weight = vec2(0.5);
  results[1] = mix(wide_from, wide_to, wide_weight);
}
