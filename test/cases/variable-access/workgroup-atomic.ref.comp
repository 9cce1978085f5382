#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
shared uint counts[8];

void main() {
  uint id = gl_GlobalInvocationID.x;
  counts[id] = 0;
  barrier();
  atomicAdd(counts[id & 3], id + 1);
  barrier();
  results[id] = counts[id];
}
