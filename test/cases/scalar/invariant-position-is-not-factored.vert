// what: an Invariant output is computed as in a shader that also outputs s * p (o = a), where it is not factored
// env: vulkan1.1
// expect: same
// run: none
// keeps: OpFMul.*OpFMul.*OpFAdd
#version 460
layout(location=0) in vec4 p; layout(location=1) in vec4 d; layout(location=2) in vec4 s;
layout(location=0) out vec4 o;
invariant gl_Position;
void main(){ vec4 a = s * p; gl_Position = a + s * d; o = p; }
