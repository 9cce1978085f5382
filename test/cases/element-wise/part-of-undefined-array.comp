// what: a loop fills a part, and nothing past that part of the source is read
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// keeps: OpULessThan %bool \S+ %uint_12
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[16];
  for (uint i = 0; i < 12; ++i) t[i] = words[id + i];
  results[id] = t[key % 12];
}
