// what: the rest of the array comes from the iteration before
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[8];
  for (uint n = 0; n < 2; ++n) {
    for (uint i = 0; i < 7; ++i) t[i] = words[key + i];
    if (n == 1) results[id] = t[id];
    t[7] = 5000;
  }
}
