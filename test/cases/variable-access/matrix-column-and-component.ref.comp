#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1, row_major) uniform Source { mat4 matrices[2]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = floatBitsToUint(matrices[id & 1][id >> 1][id & 3]);
}
