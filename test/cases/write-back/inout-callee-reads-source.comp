// what: the callee reads the old element from the buffer after changing its copy
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint items[16]; uint count; };
layout(binding = 1) restrict buffer Data { Queue queues[]; };

uint set(inout Queue q, uint id, uint i) {
  q.items[i & 15] = 5000;
  return queues[id].items[i & 15];
}

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  results[id] = set(queues[id], id, key);
}
