// what: others read the destination until the barrier
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
shared uint rows[8][4];

void main() {
  uint id = gl_GlobalInvocationID.x;
  for (uint i = 0; i < 4; ++i) rows[id][i] = results[id] + i;
  uint made[4];
  barrier();
  for (uint i = 0; i < 4; ++i) made[i] = i * id;
  uint theirs = rows[(id + 1) & 7][id & 3];
  barrier();
  rows[id] = made;
  barrier();
  results[id] = theirs * 64 + rows[(id + 1) & 7][id & 3];
}
