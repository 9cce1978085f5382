// what: a call that waits for shared memory to change stays, though it has no other effect
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: %main = OpFunction
// CHECK-COUNT-3: OpFunctionCall %void %wait
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

shared uint turn;

void wait(uint x) {
  x = (x ^ (x >> 7u)) * 2654435761u;
  x = (x ^ (x >> 11u)) * 40503u;
  x = (x ^ (x >> 13u)) * 69069u;
  while (turn == (x | 1u)) {}
}

void main() {
  turn = 0u;
  wait(v[0]);
  wait(v[1]);
  wait(v[2]);
  v[3] += 1u;
}
