// what: a buffer element is passed as inout, twice, to a callee with two returns
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
// debug: -gVS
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

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  if (push(queues[id], key)) results[id] = 1;
  push(queues[id + 8], 5000);
}
