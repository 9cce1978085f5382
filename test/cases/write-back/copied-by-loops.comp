// what: the copies in and out are loops
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[16];
  for (uint i = 0; i < 16; ++i) t[i] = queues[id].items[i];
  t[key & 15] = 5000;
  for (uint i = 0; i < 16; ++i) queues[id].items[i] = t[i];
}
