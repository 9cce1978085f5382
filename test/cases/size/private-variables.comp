// what: a global that holds one constant, and one that is never read, go; one that gets two values stays
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK-NOT: OpName %gain
// CHECK-NOT: OpName %last
// CHECK: %bias = OpVariable
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

uvec2 gain;
uint last, bias;

uint scramble(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  last = x;
  return x * gain.y + bias;
}

void main() {
  gain = uvec2(3u, 5u);
  bias = 1u;
  v[0] = scramble(v[1]) + scramble(v[2]);
  bias = 2u;
  v[3] = scramble(v[1]);
}
