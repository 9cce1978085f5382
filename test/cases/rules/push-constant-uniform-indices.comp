// what: a push constant and a uniform counter are uniform indices
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
// run: --groups 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(push_constant) uniform Push { uint at; uint a[16]; } push;

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint sum = id + pick(push.a, push.at);
  uint copy[16] = push.a;
  for (uint i = 0; i < 3; ++i) sum = sum * 3 + copy[i];
  results[id] = sum;
}
