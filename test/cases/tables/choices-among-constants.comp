// what: a long table of constants holds two run-time values; the constants are one more choice, which is loaded
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// CHECK-DAG: OpName %table_table
// CHECK-DAG: OpName %table_choices
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint table[40] = {3, 4, x, 12, 19, y, 39, 52, 67, x, 103, 124, 147, 172, 199, 228, x, 292, 327, 364,
                    403, 444, 487, x, 579, 628, 679, y, 787, 844, x, 964, 1027, 1092, 1159, 1228, 1299, x, y, 1524};
  results[id] = table[id % 40];
}
