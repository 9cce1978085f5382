// what: GLSL only accepts gl_InvocationID itself as the index of a per-vertex output
// env: vulkan1.1
// flags: --redundancy-elimination --value-to-let
// expect: same
// CHECK: [[ID:%[0-9]+]] = OpLoad %int %gl_InvocationID
// CHECK-NOT: OpCopyObject
// CHECK: OpAccessChain {{.*}} %result [[ID]]
#version 460
layout(vertices = 3) out;
layout(location = 0) in vec4 source[];
layout(location = 0) out vec4 result[];
void main() {
  result[gl_InvocationID] = source[gl_InvocationID];
}
