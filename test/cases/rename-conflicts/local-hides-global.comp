// what: a local is renamed only where the variable, function, type or constant that it hides is used
// env: vulkan1.1
// flags: --rename-conflicts
// expect: same
// CHECK: "total_1"
// CHECK-NEXT: "next_1"
// CHECK-NEXT: "Pair_1"
// CHECK-NEXT: "size_1"
// CHECK-NEXT: "total"
// CHECK-NEXT: "next"
// CHECK-NEXT: "Pair"
// CHECK-NEXT: "size"
#version 460
layout(binding = 0) buffer Data { uint data[]; };
layout(constant_id = 0) const uint size = 2u;
struct Pair { uint a; uint b; };
uint total;
uint next() { return data[0] + 1u; }
void hides() {
  total = next() + Pair(data[1], data[2]).b;
  uint table[size];
  table[0] = total;
  uint total = 1u;
  uint next = 2u;
  uint Pair = 3u;
  uint size = 4u;
  data[3] = total + next + Pair + size + table[0];
}
void harmless() {
  uint total = 1u;
  uint next = 2u;
  uint Pair = 3u;
  uint size = 4u;
  data[4] = total + next + Pair + size;
}
void main() { hides(); harmless(); }
