// what: glslang passes a const parameter as a value, not as a pointer
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 3
// debug: -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

uint inner(const uint a[16], const uint at) { return a[at & 15]; }
uint outer(const uint a[16], const uint at) { return inner(a, a[0] + at) + a[15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = outer(src.a, id);
}
