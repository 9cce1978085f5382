// what: a call that runs once needs no store to make the locals of its callee undefined
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// lacks: OpFunctionCall
// CHECK-NOT: OpUndef
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint pick(uint x) {
  uint local;
  if (x < 2000u) local = result[x & 7u];
  return local;
}
void main() { b = pick(a); }
