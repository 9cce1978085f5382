// what: a texel buffer may view a storage buffer
// env: vulkan1.1 vulkan1.2
// expect: same
// run: --alias 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Source { uint a[16]; } source;
layout(binding = 2, r32ui) uniform uimageBuffer target;

void main() {
  uint before[16] = source.a;
  for (uint i = 0; i < 16; ++i) imageStore(target, int(i), uvec4(before[15 - i] + 1));
}
