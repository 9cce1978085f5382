// what: an expanded store reads and writes every element, so its loop loses its dependency hint
// env: vulkan1.1
// expect: same
// flags: --direct-O
// lacks: DependencyInfinite.*OpSelect
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer O { uint o[32]; };
layout(binding = 1) uniform U { uvec4 k; } u;
void main() {
  uint a[4];
  for (int i = 0; i < 4; ++i) a[i] = o[i];
  [[dependency_infinite]]
  for (uint i = 0; i < 1 + u.k.x % 4; ++i) a[(i + u.k.y) % 4] = o[8 + i];
  for (int i = 0; i < 4; ++i) o[16 + i] = a[i];
}
