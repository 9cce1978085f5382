// what: each element is written once, so it can go straight to the buffer
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) restrict writeonly buffer Out { uint rows[8][16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint made[16];
  uint word = results[id];
  for (uint i = 0; i < 16; ++i) made[i] = word = word * 5 + 1;
  rows[id] = made;
}
