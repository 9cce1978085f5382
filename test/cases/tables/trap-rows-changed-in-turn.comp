// what: two unrelated branches change parts, so the second does not know what it leaves
// env: vulkan1.1 vulkan1.3
// expect: same
// min-bytes: 32
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  if ((x & 1) == 0) { t[0] = 10; t[1] = 11; t[2] = 12; t[3] = 13; }
  if ((y & 1) == 0) { t[4] = 24; t[5] = 25; t[6] = 26; t[7] = 27; }
  results[id] = t[id & 7];
}
