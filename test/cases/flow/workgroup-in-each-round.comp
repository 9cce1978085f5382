// what: in each round the copy is made and read between two barriers
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
shared uint tile[8];

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint value = results[id];
  for (uint step = 1; step < 8; step *= 2) {
    tile[id] = value;
    barrier();
    uint seen[8] = tile;
    value += seen[(id + step) & 7];
    barrier();
  }
  results[id] = value;
}
