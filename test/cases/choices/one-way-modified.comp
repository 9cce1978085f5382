// what: one branch changes its copy
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 64
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint rows[8][16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint t[16];
  if (id > 3) t = a; else { t = rows[id]; t[id] = 5000; }
  results[id] = t[id];
}
