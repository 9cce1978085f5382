// what: a negation does not move into a dividend that has no negative
// env: vulkan1.2
// expect: same
#version 460

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  int lowest = int(0x80000000);
  results[0] = uint(-(lowest / (int(inputs[0]) + 2)));
}
