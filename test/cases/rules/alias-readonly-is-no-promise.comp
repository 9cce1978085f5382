// what: readonly says only that this name does not write
// env: vulkan1.0 vulkan1.2
// expect: same
// run: --alias 1
// remark: kept: [^\n]*source[^\n]*target|kept: [^\n]*target[^\n]*source
// remark: restrict
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Source { uint a[16]; } source;
layout(binding = 2) writeonly buffer Target { uint a[16]; } target;

void main() {
  uint before[16] = source.a;
  for (uint i = 0; i < 16; ++i) target.a[i] = before[15 - i] + 1;
}
