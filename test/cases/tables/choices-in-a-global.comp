// what: main fills a Private array with two values, and a callee reads it
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// min-functions: 2
// debug: -gV
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
uint pattern[10];
uint pick(uint i) { return pattern[i % 10]; }
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  pattern = uint[](x, y, y, x, y, x, x, y, x, y);
  results[id] = pick(id) + 5 * pick(id + 3);
}
