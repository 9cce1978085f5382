// what: a call with no effect is reused or deleted; one that reads or writes a buffer is not
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: %main = OpFunction
// CHECK: OpFunctionCall %uint %pure
// CHECK-NOT: OpFunctionCall %uint %pure
// CHECK-COUNT-2: OpFunctionCall %uint %peek
// CHECK-COUNT-2: OpFunctionCall %void %poke
// CHECK: OpFunctionCall %uint %pure
// CHECK-NOT: OpFunctionCall
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

uint pure(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return x;
}
uint peek(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return x + v[0];
}
uint poke(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  return v[9] += x;
}

void main() {
  uint x = v[1];
  pure(x + 1u);
  v[2] = pure(x) * pure(x);
  v[0] = peek(x);
  v[3] = peek(x);
  poke(x);
  poke(x);
  v[4] = pure(v[5]);
}
