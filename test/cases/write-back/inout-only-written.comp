// what: the callee writes one element and reads nothing
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void set(inout Queue q, uint i) { q.items[i & 15] = 5000; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  set(queues[id], key);
}
