// what: a switch with more than 16 labels is left for a jump table
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// keeps: OpSwitch
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
#define CASE(n) case n: result = inputs[x + (n)]; break;
#define FOUR(n) CASE(n) CASE(n + 1) CASE(n + 2) CASE(n + 3)
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], result = 1u;
  switch (int(x % 18u)) { FOUR(0) FOUR(4) FOUR(8) FOUR(12) CASE(16) }
  results[id] = result;
}
