// what: an out parameter only receives a copy, at two calls
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Row { uvec4 v[8]; };
layout(binding = 1) uniform Constants { Row rows[4]; };

void get(uint i, out Row row) { row = rows[i & 3]; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Row a, b;
  get(key, a);
  get(id, b);
  results[id] = a.v[id].x + b.v[key & 7].y;
}
