// what: a global is a copy of one row, and then gets a part of another
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Row { uvec4 v[8]; };
layout(binding = 1) uniform Constants { Row rows[4]; };
Row current;

void choose(uint i) { current = rows[i & 3]; }
uint read(uint j) { return current.v[j & 7].x; }
void patchUp(uint i) { current.v[2] = rows[i & 3].v[2]; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  choose(key);
  patchUp(key + 1);
  results[id] = read(id);
}
