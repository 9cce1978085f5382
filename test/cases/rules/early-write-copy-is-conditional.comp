// what: on one path the destination keeps its old value
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint kept[16];
  for (uint i = 0; i < 16; ++i) kept[i] = src.a[i] * src.a[15 - i];
  uint made[16];
  uint word = results[id];
  for (uint i = 0; i < 16; ++i) made[i] = word = word * 5 + 1;
  if (id % 2 == 0) kept = made;
  results[id] = kept[id];
}
