// what: the changed copy goes to another element
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Queue q = queues[id];
  q.items[key & 15] = 5000;
  queues[id + 8] = q;
}
