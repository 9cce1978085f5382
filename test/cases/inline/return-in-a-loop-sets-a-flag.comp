// what: a return inside a loop breaks out of it, and a flag skips the code after the loop
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// lacks: OpFunctionCall
// lacks: OpSwitch
// CHECK: OpLoopMerge
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint find(uint least) {
  for (uint i = 0u; i < 8u; ++i) {
    if (result[i] >= least) return i;
  }
  c += 1u;
  return 99u;
}
void main() {
  a = find(result[5]);
  b = find(5000u);
}
