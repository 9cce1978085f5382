// what: an inout element is passed on to the function that changes it
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 3
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

bool push(inout Queue q, uint value) {
  if (q.count > 700) return false;
  q.items[q.count & 15] = value;
  ++q.count;
  return true;
}

void pushTwice(inout Queue q, uint value) { push(q, 2 * value); }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  pushTwice(queues[id], key);
}
