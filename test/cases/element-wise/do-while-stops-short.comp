// what: a do-while loop leaves the last element as it was
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[4] = uint[](1, 2, 3, 5000), i = 0;
  do {
    t[i] = words[id + i];
  } while (++i < 3);
  results[id] = t[id & 3];
}
