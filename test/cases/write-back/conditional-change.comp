// what: a change that some paths skip, and a write-back that others do
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Queue q = queues[id];
  if (key > 300) q.items[key & 15] = 5000;
  results[id] = q.items[id + 4];
  if (key < 800) queues[id] = q;
}
