// what: the short loop may stop before the last element
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint corners[4] = uint[](1, 2, 3, 4);
  for (uint i = 0; i < 4; ++i) {
    if (i + id == 5) break;
    corners[i] = src.a[id + i];
  }
  results[id] = corners[0] + corners[1] * corners[2] - corners[3];
}
