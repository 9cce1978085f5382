// what: a loop writes a few consecutive elements of a ring
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Queue q = queues[id];
  for (uint i = 0; i < 4; ++i) q.items[(key + i) & 15] = i;
  q.count += 4;
  queues[id] = q;
}
