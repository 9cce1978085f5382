// what: a tiny function and one with a single call are inlined, and a larger one with several calls stays
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK-NOT: OpName %twice
// CHECK-NOT: OpName %once
// CHECK: %main = OpFunction
// CHECK-COUNT-3: OpFunctionCall %uint %scramble
// CHECK-NOT: OpFunctionCall
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

uint twice(uint x) { return x + x; }
uint scramble(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return x;
}
uint once(uint x) { return scramble(x) * scramble(x + 1u) + (x >> 3u) * (x ^ 5u); }

void main() {
  v[0] = twice(v[1]) + twice(v[2]) + twice(v[3]);
  v[4] = once(v[5]) + scramble(v[6]);
}
