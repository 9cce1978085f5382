// what: an if and a loop whose results nobody reads are deleted
// env: vulkan1.1
// expect: same
// flags: --direct-dead-code
// lacks: OpLoopMerge|OpSelectionMerge|OpIMul
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  uint unused = a;
  if (b > 500u) unused *= 3u;
  for (uint i = 0u; i < b; ++i) unused *= 5u;
  c = a;
}
