// what: An index that a filling loop computes is not used after that loop.
// env: vulkan1.2
// expect: same
#version 450
layout(local_size_x = 8) in;
struct Item { uint key[2]; uint more[2]; };
layout(binding = 0) restrict readonly buffer Source { Item items[2]; uint t[]; } src;
layout(binding = 1) restrict writeonly buffer Result { uint v[]; } result;

void main() {
  uint id = gl_LocalInvocationIndex;
  Item a[2];
  for (uint j = 0u; j < 2u; ++j) {
    a[0].key[j] = 0u;
    a[1].key[j] = 0u;
    a[id & 1u].more[j] = j;
    a[0].key[j] = src.items[0].key[j];
    a[1].key[j] = src.items[1].key[j];
  }
  result.v[id] = a[id & 1u].key[src.t[id] & 1u];
}
