// what: a member of one element is changed, and another element is read whole
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Pair { uint a; uvec2 b; };
struct Table { Pair pairs[8]; uint more[8]; };
layout(binding = 1) restrict buffer Data { Table tables[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Table t = tables[id];
  t.pairs[key & 1].b.y = 5000;
  t.more[key & 7] = 6000;
  Pair p = t.pairs[id & 1];
  tables[id] = t;
  results[id] = p.a + p.b.y;
}
