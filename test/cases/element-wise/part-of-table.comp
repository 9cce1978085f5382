// what: a loop overwrites the middle of a table
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[8] = uint[](5001, 5002, 5003, 5004, 5005, 5006, 5007, 5008);
  for (uint i = 2; i < 6; ++i) t[i] = words[key + i];
  results[id] = t[id] + t[1] * t[2];
}
