// what: An index that a loop computes anew in each iteration is not used before it, or after a loop that did not run.
// env: vulkan1.0 vulkan1.2
// expect: same
#version 450
layout(local_size_x = 8) in;
struct Item { uint key[2]; uint count; };
layout(binding = 0) restrict readonly buffer Source { Item items[4]; uint trips[]; } src;
layout(binding = 1) restrict writeonly buffer Result { uint v[]; } result;

void main() {
  uint id = gl_LocalInvocationIndex;
  Item items[4] = src.items;
  uint sum = 0u;
  for (uint i = 0u; i < (src.trips[id] & 3u); ++i) {
    sum += items[id & 3u].key[1];
    items[id & 3u].count = i;
  }
  result.v[id] = sum + items[id & 3u].key[0];
}
