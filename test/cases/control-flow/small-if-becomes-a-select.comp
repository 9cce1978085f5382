// what: an if whose arms only compute a little becomes a select
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-control-flow
// keeps: OpSelect %uint
// lacks: OpBranch|OpPhi
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint x = a, y;
  if (x > 500u) y = x + 1u;
  else y = x * 3u;
  b = y;
}
