// what: an if and a switch on constants become the code that they choose, in one block
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-control-flow
// lacks: OpBranch|OpSwitch
// lacks: OpStore %\w+ %uint_(20|30|50)\n
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  bool yes = true;
  uint two = 2u;
  if (yes) a = 10u;
  else a = 20u;
  switch (two) {
    case 1u: b = 30u; break;
    case 2u: b = 40u; break;
    default: b = 50u;
  }
}
