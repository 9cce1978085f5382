// what: a short loop fills an array that is read at constant indices only
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint corners[4];
  for (uint i = 0; i < 4; ++i) corners[i] = src.a[id + i] * (i + 2);
  results[id] = corners[0] + corners[1] * corners[2] - corners[3];
}
