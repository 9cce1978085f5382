// what: a loop that a driver unrolls reads the array for free
// env: vulkan1.1 vulkan1.3
// expect: same
// min-bytes: 40
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[10] = {x, y, y, x, y, x, x, y, x, y}, sum = 0;
  for (int i = 0; i < 10; ++i) sum = sum * 3 + t[i];
  results[id] = sum;
}
