// what: an iteration whose key has no branch reads the row of the iteration before
// env: vulkan1.1 vulkan1.3
// expect: no-copy
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[4] = {1, 2, 3, 4}, sum = 0;
  for (uint i = 0; i < 5; ++i) {
    uint mode = (x >> i) % 5;
    if (mode == 0) { t[0] = 5; t[1] = 6; t[2] = 7; t[3] = 8; }
    else if (mode == 1) { t[0] = 9; t[1] = 10; t[2] = 11; t[3] = 12; }
    else if (mode == 2) { t[0] = 13; t[1] = 14; t[2] = 15; t[3] = 16; }
    sum = sum * 17 + t[(y + i) & 3];
  }
  results[id] = sum;
}
