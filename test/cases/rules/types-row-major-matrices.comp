// what: a column of a row-major matrix is not contiguous in the source
// env: vulkan1.0 vulkan1.3
// expect: no-copy
// run: --floats 1
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1, row_major) uniform In { mat3x4 matrices[8]; };

vec4 column(mat3x4 all[8], uint at) { return all[at][at % 3]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = floatBitsToUint(column(matrices, id)[id & 3]);
}
