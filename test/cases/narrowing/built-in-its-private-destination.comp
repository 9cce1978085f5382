// what: a value that is built in a local and then copied is built in the global
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 64
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
uint state[16];

uint peek(uint at) { return state[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint made[16];
  uint word = results[id];
  for (uint i = 0; i < 16; ++i) made[i] = word = word * 5 + 1;
  state = made;
  state[id] += 1;
  results[id] = peek(word) + peek(id);
}
