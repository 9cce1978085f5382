// what: an argument that differs at one call, and a result that one call uses, stay
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: OpFunction %uint
// CHECK-COUNT-2: OpFunctionParameter %uint
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

uint record(uint x, uint offset) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  v[x & 7u] = x + offset;
  return x * x;
}

void main() {
  record(v[8], 77u);
  v[15] = record(v[10], 77u);
  record(v[12], 78u);
}
