// what: a global is copied from a buffer only if that is bound, so other paths must not read the buffer
// env: vulkan1.1
// expect: same
// min-bytes: 128
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint dst[]; };
layout(binding = 1) uniform Optional { uvec4 rows[8]; };
uvec4 cache[8];
void fill() { cache = rows; }
uint pick(uint at) { return cache[at & 7u].x; }
void main() {
  bool is_bound = dst[100] != 2000u;
  if (is_bound) fill();
  uint x = pick(dst[200u + gl_LocalInvocationIndex]);
  dst[gl_LocalInvocationIndex] = is_bound ? x : 0u;
}
