// what: each if overwrites a part, and the same key tells which others have run
// env: vulkan1.1 vulkan1.3
// expect: no-copy
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[6] = {1, 2, 3, 4, 5, 6}, mode = id % 7;
  if (mode == 1) { t[0] = 10; t[1] = 11; }
  if (mode >= 2) { t[1] = 21; t[2] = 22; t[3] = 23; }
  if (3 < mode) { t[3] = 33; t[5] = 35; }
  results[id] = t[x % 6];
}
