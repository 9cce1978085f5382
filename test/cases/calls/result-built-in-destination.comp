// what: the callee fills the variable of its caller
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 64
// min-functions: 2
// debug: -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
uint[16] sequence(uint state) {
  uint made[16];
  for (uint i = 0; i < 16; ++i) made[i] = state = state * 5 + 1;
  return made;
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint values[16] = sequence(results[id]);
  results[id] = values[values[id] & 15];
}
