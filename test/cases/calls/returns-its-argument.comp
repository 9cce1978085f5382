// what: the result is a part of the by-value argument
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Pair { uint low[16]; uint high[16]; };
layout(binding = 1) uniform In { Pair pair; };

uint[16] high_of(Pair p) { return p.high; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = high_of(pair)[id * 2];
}
