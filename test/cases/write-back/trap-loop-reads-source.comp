// what: a loop reads the old elements from the buffer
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
  for (uint i = 0; i < 16; ++i) q.items[i] = queues[id].items[15 - i];
  queues[id] = q;
}
