// what: each case of a switch copies the same source
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16];
  uint at;
  switch (id % 3) {
    case 0: copy = src.a; at = 1; break;
    case 1: at = id; copy = src.a; break;
    default: copy = src.a; at = copy[2] & 15; break;
  }
  results[id] = copy[at];
}
