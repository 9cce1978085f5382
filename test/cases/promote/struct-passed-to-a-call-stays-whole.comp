// what: a variable whose address goes to a call is neither split nor promoted
// env: vulkan1.1
// expect: same
// flags: --direct-promote
// CHECK: OpVariable %_ptr_Function_Pair Function
// CHECK: OpFunctionCall
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
struct Pair { uint low, high; };
void widen(inout Pair pair) { pair.high += pair.low; }
void main() {
  Pair pair = Pair(a, b);
  widen(pair);
  c = pair.high;
}
