// what: two loops fill the halves from different places
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[8];
  for (uint i = 0; i < 4; ++i) t[i] = words[key + i];
  for (uint i = 4; i < 8; ++i) t[i] = words[2 * i];
  results[id] = t[id];
}
