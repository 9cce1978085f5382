// what: the body runs once more than the test passes
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[16], i = 0;
  do {
    t[i] = words[id + i];
  } while (i++ < 15);
  results[id] = t[key & 15] + t[15];
}
