// what: a module with no copy stays as it is, dead code included
// env: vulkan1.1 vulkan1.2
// expect: unchanged
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

uint twice(uint x) { return x + x; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint unused = id * 3;
  uint scratch[4];
  for (uint i = 0; i < results[id] % 4 + 1; ++i) scratch[i] = twice(src.a[id + i]);
  results[id] = scratch[results[id] % 4];
}
