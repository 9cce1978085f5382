// what: what is put into a component that nobody reads is not computed, also through a vector sum
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-dead-code
// lacks: OpIMul|OpBitwiseXor|OpCompositeInsert
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uvec2 v; uint a, b; };
void main() {
  uvec2 built = uvec2(a, a * 3u), changed = v;
  changed.y = b ^ 5u;
  b = (built + changed).x;
}
