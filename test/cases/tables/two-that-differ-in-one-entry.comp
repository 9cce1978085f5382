// what: similar tables stay apart
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
const uint kFirst[16] = uint[](3, 1, 4, 15, 9, 2, 6, 5, 35, 8, 97, 93, 23, 84, 62, 64);
const uint kSecond[16] = uint[](3, 1, 4, 15, 9, 2, 6, 5, 35, 8, 97, 93, 23, 84, 62, 65);

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = kFirst[id + 8] * 100 + kSecond[id + 8];
}
