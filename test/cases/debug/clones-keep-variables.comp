// what: each clone has a DebugFunction of its own, and declares its variables
// env: vulkan1.2
// expect: no-copy
// compile: -gV
// CHECK: DebugFunctionDefinition [[FIRST:%[0-9]+]] %pick
// CHECK-NOT: DebugFunctionDefinition [[FIRST]] %pick
// CHECK: Debug{{Declare|Value}}
// CHECK: OpFunctionEnd
// CHECK-NOT: DebugFunctionDefinition [[FIRST]] %pick
// CHECK: %pick{{.*}} = OpFunction
// CHECK-NOT: DebugFunctionDefinition [[FIRST]] %pick
// CHECK: Debug{{Declare|Value}}
// CHECK-NOT: DebugFunctionDefinition [[FIRST]] %pick
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint b[16]; } src;

uint pick(uint a[16], uint at) {
  uint wrapped = at & 15;
  return a[wrapped];
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(src.a, id) * 1024 + pick(src.b, id);
}
