// what: a called function stays, with the store to a Private variable that only it reads
// env: vulkan1.1
// expect: same
// flags: --direct-dead-code
// CHECK: %scale = OpVariable
// CHECK: OpStore %scale
// CHECK: OpFunctionCall
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
uint scale;
void apply() { b *= scale; }
void main() {
  scale = a;
  apply();
}
