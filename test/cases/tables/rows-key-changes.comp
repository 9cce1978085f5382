// what: the variable that the ifs test changes between them, so it is not one key
// env: vulkan1.1 vulkan1.3
// expect: same
// min-bytes: 24
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[6] = {1, 2, 3, 4, 5, 6}, mode = id % 4;
  if (mode == 0) { t[0] = 10; t[1] = 11; mode = x & 3; }
  if (mode == 1) { t[1] = 21; t[2] = 22; }
  if (mode == 2) { t[3] = 33; t[5] = 35; }
  results[id] = t[y % 6];
}
