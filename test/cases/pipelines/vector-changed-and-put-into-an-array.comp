// what: a component that is set stays set where its vector then goes into an array
// env: vulkan1.1
// expect: same
// flags: --direct-O
#version 460
layout(constant_id = 0) const int SIZE = 2;
layout(binding = 0) buffer Data { ivec4 given; int choice; int result; };
void main() {
  ivec4 changed = given;
  changed.y = 7777;
  ivec4 both[SIZE];
  both[0] = changed;
  both[1] = given;
  if (choice == 12345) both[0] = given;
  result = both[0].y;
}
