// what: a local of a callee is undefined at each call in a loop, so no value is carried from one call to the next
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// CHECK: [[UNDEF:%[0-9]+]] = OpUndef %uint
// CHECK: OpLoopMerge
// CHECK: OpStore {{%[a-z_0-9]+}} [[UNDEF]]
// lacks: OpPhi[^\n]*\n[^\n]*OpPhi
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint pick(uint x) {
  uint local;
  if (x < 2000u) local = result[x & 7u];
  return local;
}
void main() {
  for (uint i = 0u; i < 4u; ++i) b += pick(a + i);
}
