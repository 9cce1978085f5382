// what: a struct is split: the array with a run-time index gets a variable of its own, and the other member becomes a value
// env: vulkan1.1
// expect: same
// flags: --direct-promote
// lacks: OpVariable %_ptr_Function_(Stack|uint)
// CHECK: OpVariable %_ptr_Function__arr_uint_uint_4 Function
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
struct Stack { uint top; uint items[4]; };
void main() {
  Stack stack;
  stack.items = uint[](1u, 2u, 3u, 4u);
  stack.top = a & 3u;
  stack.items[stack.top] += b;
  c = stack.items[c & 3u] + stack.top;
}
