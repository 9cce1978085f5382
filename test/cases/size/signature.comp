// what: an unused parameter and an unused result go, and a constant moves through two calls into its callee
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK-DAG: %record{{.*}} = OpFunction %void
// CHECK-DAG: OpFunctionCall %void %record{{[^ ]*}} %{{[a-z0-9_]+$}}
// CHECK-DAG: OpIAdd %uint %{{.*}} %uint_77
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

uint record(uint x, uint unused, uint offset) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  v[x & 7u] = x + offset;
  return x * x;
}
uint both(uint x, uint unused, uint offset) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return record(x, unused, offset) + record(x >> 1u, unused + 1u, offset);
}

void main() {
  both(v[8], v[9], 77u);
  both(v[10], v[11], 77u);
  both(v[12], v[13], 77u);
}
