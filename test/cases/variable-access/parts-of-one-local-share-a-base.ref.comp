#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  uint a[4] = uint[](1, 2, 3, 4);
  a[id & 3] += a[id >> 1];
  a[id & 3] += a[id >> 1];
  results[id] = a[id & 3];
}
