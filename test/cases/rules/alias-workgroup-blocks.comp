// what: Workgroup blocks with a layout share their memory, whatever is assumed
// env: vulkan1.2
// expect: same
// options: --direct-assume-no-alias
#version 460
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
shared Source { uint a[16]; } source;
shared Target { uint a[16]; } target;

void main() {
  for (uint i = 0; i < 16; ++i) source.a[i] = results[i];
  uint before[16] = source.a;
  for (uint i = 0; i < 16; ++i) target.a[i] = before[15 - i] + 1;
  for (uint i = 0; i < 16; ++i) results[i] = target.a[i];
}
