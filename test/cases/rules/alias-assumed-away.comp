// what: --direct-assume-no-alias lets two plain bindings be told apart
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// options: --direct-assume-no-alias
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Source { uint a[16]; } source;
layout(binding = 2) buffer Target { uint a[16]; } target;

void main() {
  uint before[16] = source.a;
  for (uint i = 0; i < 16; ++i) target.a[i] = before[15 - i] + 1;
}
