// what: the counter changes between the load and the store
// env: vulkan1.1
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;

void main() {
  uint copy[16] = src.b;
  uint at = 0;
  while (at < 16) {
    uint word = src.a[at];
    ++at;
    copy[at & 15] = word;
  }
  for (uint i = 0; i < 16; ++i) results[i] = copy[i];
}
