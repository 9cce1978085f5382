// what: the counter is uniform inside the loop, and not after a divergent exit
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 64
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Data { uint a[16]; } data[4];

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16];
  for (uint i = 0;; ++i) {
    copy = data[i].a;
    if (i == (id & 3)) break;
  }
  results[id] = copy[id];
}
