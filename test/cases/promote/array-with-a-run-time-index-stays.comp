// what: an array that is written at a run-time index stays one variable
// env: vulkan1.1
// expect: same
// flags: --direct-promote
// keeps: OpVariable %_ptr_Function__arr_uint_uint_4 Function
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint bins[4] = uint[](1u, 2u, 3u, 4u);
  bins[a & 3u] += b;
  c = bins[c & 3u];
}
