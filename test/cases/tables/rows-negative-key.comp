// what: negative keys take another branch than large ones, so the branches choose the row
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// lacks: OpULessThan
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[4];
  int level = int(id % 9) - 3;
  if (level <= 0) { t[0] = 1; t[1] = 2; t[2] = 3; t[3] = 4; }
  else if (level <= 1) { t[0] = 5; t[1] = 6; t[2] = 7; t[3] = 8; }
  else if (level <= 2) { t[0] = 9; t[1] = 10; t[2] = 11; t[3] = 12; }
  else { t[0] = 13; t[1] = 14; t[2] = 15; t[3] = 16; }
  results[id] = t[x & 3];
}
