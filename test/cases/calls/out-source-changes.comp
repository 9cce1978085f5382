// what: the source of an out parameter is written before the caller reads
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void get(uint i, out Queue q) { q = queues[i]; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Queue q;
  get(id, q);
  queues[id].items[key & 15] = 5000;
  results[id] = q.items[key & 15];
}
