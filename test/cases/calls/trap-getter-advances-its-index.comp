// what: the index of the returned row is the one before the increment
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;
uint cursor = 0;

uint[16] next() { return src.rows[cursor++]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint first[16] = next();
  uint second[16] = next();
  results[id] = first[id] * 1024 + second[id] + cursor;
}
