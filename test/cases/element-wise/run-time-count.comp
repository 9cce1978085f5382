// what: a loop fills as many elements as are then read
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[16], n = 1 + key % 16, sum = 0;
  for (uint i = 0; i < n; ++i) t[i] = words[id + i];
  for (uint i = 0; i < n; ++i) sum = 3 * sum + t[i];
  if (id < n) sum += t[id];
  results[id] = sum + t[(key >> 4) % n];
}
