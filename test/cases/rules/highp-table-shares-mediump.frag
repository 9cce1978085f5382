// what: a highp table is not read from a mediump variable with the same values
// env: vulkan1.1
// expect: same
// CHECK: OpAccessChain %_ptr_Private_float %rough
// CHECK: OpAccessChain %_ptr_Private_float %fine
#version 460
precision highp float;
layout(location=0) flat in int j;
layout(location=0) out vec4 o;
mediump float rough[4] = float[](1.00001, 2.00001, 3.00001, 4.00001);
highp float fine[4] = float[](1.00001, 2.00001, 3.00001, 4.00001);
vec2 pick() { return vec2(rough[j], fine[j + 1]); }
void main() { o.xy = pick(); }
