// what: one caller passes an index that differs between invocations
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 64
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(push_constant) uniform Push { uint at; uint a[16]; } push;

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(push.a, push.at) * 1024 + pick(push.a, id);
}
