// what: out and inout arguments work on the variable itself
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 64
// min-functions: 4
// debug: -g -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
void fill(out uint a[16], uint state) {
  for (uint i = 0; i < 16; ++i) a[i] = state = state * 5 + 1;
}
void bump(inout uint a[16], uint at) { a[at & 15] += a[(at + 1) & 15]; }
void bump_twice(inout uint a[16], uint at) {
  bump(a, at);
  bump(a, at + 15);
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint a[16];
  fill(a, results[id]);
  bump_twice(a, id);
  results[id] = a[(id + 15) & 15];
}
