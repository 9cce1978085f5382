// what: a struct that is only written out inside a constant is used too
// env: vulkan1.1
// flags: --rename-conflicts
// expect: same
// CHECK: "Inner_1"
#version 460
layout(binding = 0) buffer Data { uint data[]; };
struct Inner { uint a; };
struct Outer { Inner inner; };
const Outer table[2] = {{{1u}}, {{2u}}};
void main() {
  uint Inner = data[0] & 1u;
  data[1] = table[Inner].inner.a;
}
