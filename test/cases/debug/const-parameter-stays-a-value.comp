// what: a by-value parameter that a clone loads itself is described as a value, not through a pointer
// env: vulkan1.2
// expect: same
// compile: -gV
// lacks: DebugOperation
// CHECK: %pick{{.*}} = OpFunction
// CHECK-NOT: OpFunctionParameter
// CHECK: [[VALUE:%[0-9]+]] = OpCopyLogical
// CHECK: DebugValue {{%[0-9]+}} [[VALUE]]
#version 460
layout(local_size_x = 1) in;
layout(constant_id = 0) const int N = 4;
layout(binding = 0) buffer Data { uint result; uint a[N]; } data;

uint pick(const uint values[N]) { return N > 1 ? values[1] : values[0]; }

void main() { data.result = pick(data.a); }
