// what: a switch with a fall-through and a gap changes parts of a table; its key, which may be negative, chooses the row
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// debug: -gV
// CHECK: OpULessThan %bool {{%[0-9]+}} %uint_5
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint t[6] = {1, 2, 3, 4, 5, 6};
  switch (int(id % 9) - 2) {
    case 3: t[0] = 30; t[5] = 35;
    case 0: t[1] = 11; t[2] = 12; break;
    default: t[4] = 94; break;
    case 1: t = uint[](9, 8, 7, 6, 5, 4); break;
    case 4: break;
  }
  results[id] = t[x % 6] + 100 * t[4];
}
