// what: nothing that a shader does changes a uniform block
// env: vulkan1.0 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform Source { uint a[16]; } source;
layout(binding = 2) buffer Target { uint a[16]; } target;

void main() {
  uint before[16] = source.a;
  memoryBarrier();
  barrier();
  for (uint i = 0; i < 16; ++i) target.a[i] = before[15 - i] + 1;
}
