// what: the count grows after the loop, so a guarded read may see the old contents
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[8] = uint[](5001, 5002, 5003, 5004, 5005, 5006, 5007, 5008), n = key % 4;
  for (uint i = 0; i < n; ++i) t[i] = words[id + i];
  n += 4;
  if (id < n) results[id] = t[id];
}
