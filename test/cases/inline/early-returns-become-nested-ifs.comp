// what: the code after an early return moves into the other arm, with no switch to break out of
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// lacks: OpFunctionCall|OpSwitch|OpLoopMerge
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint grade(uint x) {
  if (x < 2u) return 10u;
  if (x < 5u) return 20u;
  return x;
}
void main() {
  result[0] = grade(a & 1u);
  result[1] = grade((a & 1u) + 2u);
  result[2] = grade(a + 5u);
}
