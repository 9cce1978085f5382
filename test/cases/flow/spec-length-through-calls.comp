// what: an array whose length is a specialization constant is read in place
// env: vulkan1.1
// expect: no-copy
// min-functions: 3
// run: --spec 0=3
// run: --spec 0=20
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(constant_id = 0) const uint kLength = 8;
shared uint tile[kLength];

uint inner(uint a[kLength], uint at) { return a[at % kLength]; }
uint outer(uint a[kLength], uint at) { return inner(a, at) * 3 + inner(a, at + 1); }

void main() {
  uint id = gl_GlobalInvocationID.x;
  for (uint i = id; i < kLength; i += 8) tile[i] = i * i + 1;
  barrier();
  results[id] = outer(tile, id * 3);
}
