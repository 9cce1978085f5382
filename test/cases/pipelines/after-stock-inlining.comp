// what: the pass works on what stock passes leave
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// flags: --merge-return --inline-entry-points-exhaustive --eliminate-dead-functions --ssa-rewrite --propagate-array-copies
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint rows[4][16]; } src;

uint pick(uint a[16], uint at) {
  if (at > 5) return a[at + 1];
  return a[at];
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(src.rows[id & 3], id) + pick(src.rows[0], id + 1);
}
