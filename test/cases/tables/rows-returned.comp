// what: a callee returns one of six constant arrays, and another a local that its branches fill
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// min-functions: 3
// debug: -gV
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
uvec2[3] kernel(uint kind) {
  switch (kind) {
    case 0: return uvec2[](uvec2(1, 11), uvec2(21, 31), uvec2(41, 51));
    case 1: return uvec2[](uvec2(2, 12), uvec2(22, 32), uvec2(42, 52));
    case 2: return uvec2[](uvec2(3, 13), uvec2(23, 33), uvec2(43, 53));
    case 3: return uvec2[](uvec2(4, 14), uvec2(24, 34), uvec2(44, 54));
    case 4: return uvec2[](uvec2(5, 15), uvec2(25, 35), uvec2(45, 55));
  }
  return uvec2[](uvec2(0), uvec2(1), uvec2(2));
}
uint[4] built(uint kind) {
  uint t[4];
  t[3] = 9;
  if (kind < 500) { t[0] = 1; t[1] = 2; t[2] = 3; } else { t[0] = 4; t[1] = 5; t[2] = 6; }
  return t;
}
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uvec2 a[3] = kernel(x % 7), b[3] = kernel(y % 7);
  results[id] = a[id % 3].x + 100 * b[id % 3][x & 1] + 10000 * built(x)[id & 3];
}
