// what: the bound equals the length only by default
// env: vulkan1.1
// expect: same
// run: --spec 0=5
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;
layout(constant_id = 0) const uint kCount = 16;

void main() {
  uint copy[16] = src.b;
  for (uint i = 0; i < kCount; ++i) copy[i] = src.a[i];
  for (uint i = 0; i < 16; ++i) results[i] = copy[i];
}
