// what: identical functions are merged, and then so are their callers
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: OpFunction %void
// CHECK-COUNT-2: OpFunction %uint
// CHECK-NOT: = OpFunction %
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

uint first(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return x;
}
uint second(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return x;
}
uint left(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return first(x) * first(x + 1u);
}
uint right(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return second(x) * second(x + 1u);
}

void main() {
  v[0] = left(v[1]) + left(v[2]);
  v[3] = right(v[4]) + right(v[5]);
}
