// what: glslang's twins of a struct in different layouts, bools included, are no conflict
// env: vulkan1.1 vulkan1.2
// flags: --rename-conflicts
// expect: unchanged
#version 460
struct Inner { bool on; uint weights[2]; };
struct Item { Inner inner; uint id; };
layout(std140, binding = 0) uniform Source { Item source; };
layout(std430, binding = 1) buffer Result { Item result; };
void main() {
  Item item = source;
  item.id += 1u;
  result = item;
}
