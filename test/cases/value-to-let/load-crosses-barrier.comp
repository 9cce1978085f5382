// what: a barrier counts as a store
// env: vulkan1.1
// flags: --eliminate-local-multi-store --eliminate-dead-code-aggressive --value-to-let
// expect: same
// CHECK: OpControlBarrier
// CHECK: %slots_1 = OpCopyObject
// CHECK-NEXT: OpControlBarrier
#version 460
layout(local_size_x = 2) in;
layout(binding = 0) buffer Data { uint data[]; };
shared uint slots[2];
void main() {
  slots[gl_LocalInvocationIndex] = data[gl_LocalInvocationIndex];
  barrier();
  uint other = slots[1u - gl_LocalInvocationIndex];
  barrier();
  data[gl_LocalInvocationIndex] = other;
}
