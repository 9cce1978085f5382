// what: each copy is listed with its line, name and size
// env: vulkan1.2
// expect: same
// compile: -g
// remark: removed-and-kept.comp:16: removed: [^\n]*`?gone`?[^\n]*512
// remark: removed-and-kept.comp:17: kept: [^\n]*`?stays`?[^\n]*512
// remark: kept: .*by: a write to `data.a\[i\]`
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[128]; } src;
layout(binding = 2) buffer Data { uint a[128]; } data;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint gone[128] = src.a;
  uint stays[128] = data.a;
  for (uint i = 0; i < 8; ++i) data.a[i] = stays[gone[i] & 7];
}
