// what: the table holds the values from when it was filled, in an earlier iteration
// env: vulkan1.1 vulkan1.3
// expect: no-copy
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[10], sum = 0;
  for (uint i = 0; i < 4; ++i) {
    if (i == 0 || (x & 1) == 0) t = uint[](x, y, y, x, y, x, x, y, x, y);
    x += 7 * y + i;
    y ^= x;
    sum = sum * 3 + t[(id + i) % 10];
  }
  results[id] = sum;
}
