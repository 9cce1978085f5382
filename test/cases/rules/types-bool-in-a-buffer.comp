// what: a bool is an integer in the buffer, and any value but 0 is true
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Switches { bool on[16]; bvec2 pair; };
layout(binding = 1) readonly buffer In { Switches stored; };

uint count(Switches switches, uint at) {
  return uint(switches.on[at]) + uint(switches.on[at + 8] == switches.pair.y) * 2;
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = count(stored, id);
}
