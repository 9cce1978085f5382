// what: one caller passes what the callee overwrites; the other is still served
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 256
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
layout(binding = 2) buffer Data { uint a[16]; } data;

uint exchange(uint a[16], uint at) {
  data.a[at & 15] = 5000;
  return a[at & 15];
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint at = exchange(src.a, id);
  results[id] = exchange(data.a, at | 1);
}
