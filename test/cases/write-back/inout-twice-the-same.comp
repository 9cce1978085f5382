// what: one element is passed for two inout parameters
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void set(inout Queue a, inout Queue b, uint i) {
  a.items[i & 15] = 5000;
  b.items[(i + 1) & 15] = 6000;
}

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  set(queues[id], queues[id], key);
}
