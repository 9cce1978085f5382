// what: each clone has the lines of the original
// env: vulkan1.2
// expect: no-copy
// compile: -g
// CHECK: %pick{{.*}} = OpFunction
// CHECK: OpLine {{%[0-9]+}} 17 0
// CHECK: OpReturnValue
// CHECK: %pick{{.*}} = OpFunction
// CHECK: OpLine {{%[0-9]+}} 17 0
// CHECK: OpReturnValue
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;

uint pick(uint a[16], uint at) {
  return a[at & 15];
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(src.a, id) * 1024 + pick(src.b, id);
}
