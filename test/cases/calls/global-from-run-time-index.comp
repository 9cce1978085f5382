// what: a global is copied from a run-time index in one function, and read in another
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 3
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Row { uvec4 v[8]; };
layout(binding = 1) uniform Constants { Row rows[4]; };
Row current;

void choose(uint i) { current = rows[i & 3]; }
uint read(uint j) { return current.v[j & 7].x; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  choose(key);
  uint first = read(id);
  if (key > 500) choose(id);
  results[id] = first * 1024 + read(key);
}
