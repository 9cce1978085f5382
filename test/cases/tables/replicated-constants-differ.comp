// what: tables of different replicated constants are different tables
// env: vulkan1.3
// expect: same
// keeps: OpVariable \S+ Private.*OpVariable \S+ Private
#version 460
#pragma use_replicated_composites
layout(binding = 0) buffer B {
  uint i;
  uint o[2];
};
void main() {
  uvec2 a[2] = {uvec2(1), uvec2(2)};
  uvec2 b[2] = {uvec2(3), uvec2(4)};
  o[0] = a[i & 1].x;
  o[1] = b[i & 1].x;
}
