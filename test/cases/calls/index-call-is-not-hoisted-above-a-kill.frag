// what: a call that reads a buffer for the destination's index stays behind the callee that may end the invocation
// env: vulkan1.2
// expect: same
// run: none
// lacks: OpFunctionCall %uint %slot.*OpFunctionCall %void %guard
#version 460
layout(location = 0) flat in uint j;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform U { uvec4 slots[4]; };
layout(binding = 1) buffer O { uint o[]; };
struct Row { uint v[16]; };
uint slot(const uint n) { return slots[n].x & 3u; }
void guard(const uint n) { if (n > 3u) discard; }
void main() {
  uint n = j;
  Row all[4];
  all[n & 3u].v[n & 15u] = 3u;
  Row t;
  for (int i = 0; i < 16; ++i) t.v[i] = o[i];
  t.v[n & 15u] = 1u;
  guard(n);
  all[slot(n)] = t;
  color = vec4(all[n & 3u].v[n >> 2]);
}
