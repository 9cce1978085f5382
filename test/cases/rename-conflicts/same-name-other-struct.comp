// what: a struct that only shares its name with another is no twin
// env: vulkan1.1
// flags: --rename-conflicts
// expect: same
// CHECK-DAG: OpMemberName %Item 0 "id"
// CHECK-DAG: OpMemberName %Item_1 0 "weight"
#version 460
struct Item { uint id; };
layout(binding = 0) buffer Data { Item stored; };
void main() {
  struct Item { uint weight; };
  Item item = Item(stored.id + 1u);
  stored.id = item.weight;
}
