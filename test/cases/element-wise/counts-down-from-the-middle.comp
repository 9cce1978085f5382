// what: a loop that counts down from the middle leaves the rest as it was
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint rows[8][16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint t[16] = rows[1];
  for (int i = 7; i >= 0; --i) t[i] = a[i];
  results[id] = t[id + 8] * 1024 + t[id];
}
