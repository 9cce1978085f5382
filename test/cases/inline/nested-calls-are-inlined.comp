// what: calls are inlined at every level, and the callees go
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// lacks: OpFunctionCall
// lacks: OpFunctionEnd.*OpFunctionEnd
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint triple(uint x) { return x * 3u; }
void bump(inout uint x) {
  if (x < 2000u) x = triple(x) + triple(b);
}
void main() {
  bump(a);
  bump(c);
}
