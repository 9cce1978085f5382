// what: a loop gathers one member of each struct
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Item { uint key; uint weight; };
layout(binding = 1) readonly buffer In { Item items[16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint weights[16];
  for (uint i = 0; i < 16; ++i) weights[i] = items[i].weight;
  results[id] = weights[id * 2];
}
