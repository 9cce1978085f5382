// what: with no value twice, selects gain nothing
// env: vulkan1.1 vulkan1.3
// expect: same
// min-bytes: 24
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[6] = {x, y, x + y, x * y, x - y, x ^ y};
  results[id] = t[id % 6];
}
