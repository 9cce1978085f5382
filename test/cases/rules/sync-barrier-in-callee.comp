// what: a barrier two calls down lets other invocations write the source
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
shared uint tile[8];

void wait() { barrier(); }
void publish(uint id, uint word) {
  wait();
  if (id == 0) {
    for (uint i = 0; i < 8; ++i) tile[i] = word;
  }
  wait();
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  tile[id] = results[id];
  barrier();
  uint before[8] = tile;
  publish(id, 5000);
  results[id] = before[(id + 1) & 7];
}
