// what: numbers, vectors and structs go by value, also where the callee changes its own copy
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK-NOT: OpTypePointer Function
// CHECK: OpFunctionParameter %uint
// CHECK-NEXT: OpFunctionParameter %v2uint
// CHECK-NEXT: OpFunctionParameter %Range
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

struct Range { uint low, high; };

uint scramble(uint x, uvec2 salt, Range range) {
  x += salt.x;
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return clamp(x >> 22u, range.low, range.low + range.high) + salt.y;
}

void main() {
  uint x = v[0];
  for (uint i = 0u; i < 3u; ++i) v[1u + i] = scramble(x, uvec2(i, v[8]), Range(v[9], v[10]));
  v[4] = scramble(x, uvec2(v[11]), Range(v[12], 500u)) + x;
}
