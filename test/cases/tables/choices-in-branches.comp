// what: branches fill one array with patterns of different run-time values, and one changes a part afterwards
// env: vulkan1.1 vulkan1.3
// expect: no-copy
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[12];
  if (x > y) {
    t = uint[](x, y, x, y, y, x, y, x, x, y, x, y);
  } else {
    uint z = x * y;
    t = uint[](z, 1, z, x, z, x, 1, z, x, z, 1, x);
  }
  results[id] = t[id % 12];
  t = uint[](y, x, y, x, y, x, x, y, x, y, x, y);
  if ((x & 1) == 0) t[3] = x + y;
  results[id] += 3 * t[(id + 1) % 12];
}
