// what: an index that may be out of range writes nothing outside the array
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// CHECK: OpULessThan %bool {{%[0-9]+}} %uint_16
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Queue q = queues[id];
  if (key < 1024) q.items[key >> 6] = 5000;
  queues[id] = q;
}
