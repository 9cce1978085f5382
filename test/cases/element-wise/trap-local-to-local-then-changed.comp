// what: the filled array changes after it is copied
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  uint a[16];
  uint state = results[id];
  for (uint i = 0; i < 16; ++i) a[i] = state = state * 5 + 1;
  uint before[16] = a;
  a[id] = 0;
  results[id] = before[id] + a[state & 15];
}
