// what: the destination is read through another binding while the value is built
// env: vulkan1.1 vulkan1.2
// expect: same
// run: --alias 1
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Source { uint a[16]; } source;
layout(binding = 2) writeonly buffer Target { uint a[16]; } target;

void main() {
  uint made[16];
  for (uint i = 0; i < 16; ++i) made[i] = source.a[15 - i] * source.a[i] + i;
  target.a = made;
}
