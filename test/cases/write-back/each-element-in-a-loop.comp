// what: a loop changes each element once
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
  for (uint i = 0; i < 16; ++i) q.items[i] += key;
  queues[id] = q;
}
