// what: an element that is read whole is converted from its layout
// env: vulkan1.0 vulkan1.3
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Inner { uint x; uvec3 y; };
struct Item { Inner inner; bool flag; };
layout(binding = 1) uniform In { Item items[8]; };
layout(binding = 2) writeonly buffer Out { Item chosen[]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  Item copy[8] = items;
  chosen[id] = copy[7 - id];
}
