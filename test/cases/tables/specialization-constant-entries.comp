// what: entries that the host may specialize keep following it
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// run: --spec 3=50
// run: --spec 3=9
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(constant_id = 3) const uint kScale = 2;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint table[4] = uint[](1, kScale, kScale * 2, 7);
  results[id] = table[id & 3] * 100 + table[id >> 1];
}
