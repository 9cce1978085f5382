// what: two elements that may be one are swapped, and a third is read afterwards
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
  uint i = key & 3, j = (key >> 2) & 3, held = q.items[i];
  q.items[i] = q.items[j] + 1;
  q.items[j] = held;
  ++q.count;
  queues[id] = q;
  results[id] = q.items[id & 3];
}
