// what: a division for the index of a destination stays behind the callee that ends the invocation where the divisor is 0
// env: vulkan1.2
// expect: same
// run: none
// lacks: OpUDiv.*OpFunctionCall %void %guard
#version 460
layout(location = 0) flat in uint j;
layout(location = 0) out vec4 color;
layout(binding = 1) buffer O { uint o[]; };
struct Row { uint v[16]; };
void guard(const uint n) { if (n == 0u) discard; }
void main() {
  uint n = j;
  Row all[4];
  all[n & 3u].v[n & 15u] = 3u;
  Row t;
  for (int i = 0; i < 16; ++i) t.v[i] = o[i];
  t.v[n & 15u] = 1u;
  guard(n);
  all[3u / n] = t;
  color = vec4(all[n & 3u].v[n >> 2]);
}
