// what: a function that only dead code calls goes, with its callee and the variables and types that they alone use
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow --direct-dead-code
// lacks: OpFunctionEnd.*OpFunctionEnd
// lacks: Private|OpTypePointer Workgroup|OpTypeFloat
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
float scale;
shared float scratch[4];
void inner() { scratch[a & 3u] = scale; }
void outer() { scale = 2.0; inner(); }
void main() {
  if (false) outer();
  b = a;
}
