// what: the DebugDeclare of a removed copy becomes a DebugValue
// env: vulkan1.2
// expect: no-copy
// compile: -gV
// CHECK: [[NAME:%[0-9]+]] = OpString "copy"
// CHECK: [[COPY:%[0-9]+]] = OpExtInst %void {{%[0-9]+}} DebugLocalVariable [[NAME]]
// CHECK-NOT: DebugDeclare [[COPY]]
// CHECK: DebugValue [[COPY]]
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16] = src.a;
  results[id] = copy[id];
}
