// what: an if that is marked DontFlatten does not become a select
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-control-flow
// keeps: OpSelectionMerge %\w+ DontFlatten
// lacks: OpSelect %
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint x = a;
  [[dont_flatten]] if (x > 500u) x += 1u;
  b = x;
}
