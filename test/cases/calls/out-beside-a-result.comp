// what: a function with a result and an effect copies to two out parameters
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Row { uvec4 v[8]; };
layout(binding = 1) uniform Constants { Row rows[4]; };

bool get(uint i, out Row a, out Row b) {
  results[gl_GlobalInvocationID.x + 8] = i;
  a = rows[i & 3];
  b = rows[(i >> 2) & 3];
  return i > 500;
}

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Row a, b;
  results[id] = get(key, a, b) ? a.v[id].x : b.v[key & 7].y;
}
