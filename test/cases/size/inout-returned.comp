// what: out and inout numbers come back as results, from every return
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK-NOT: OpTypePointer Function
// CHECK-DAG: %advance_u1_ = OpFunction %uint
// CHECK-DAG: %split_u1_u1_u1_ = OpFunction %_struct
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

void advance(inout uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
}
bool split(uint x, out uint low, inout uint calls) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  low = x & 255u;
  if (low > 128u) return false;
  ++calls;
  return x > 1000000000u;
}

void main() {
  uint state = v[0], calls = v[1], low;
  for (uint i = 0u; i < 4u; ++i) {
    advance(state);
    v[2u + i] = split(state, low, calls) ? low : low + 1000u;
  }
  advance(state);
  v[6] = uint(split(state, low, calls));
  v[7] = state + calls + low;
}
