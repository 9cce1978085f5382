#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Source { uint rows[4][16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = rows[id & 3][id];
}
