// what: a call that reads HelperInvocation is not repeated after a demote
// env: vulkan1.1
// expect: same
// CHECK: OpFunctionCall
// CHECK: OpDemoteToHelperInvocation
// CHECK-NOT: OpFunctionCall
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location=0) flat in int j;
layout(location=0) out vec4 o;
float f(const int i) { return gl_HelperInvocation ? float(i) : 2.0; }
void main() {
  float t[8];
  for (int i = 0; i < 8; ++i) t[i] = f(i);
  if (gl_FragCoord.x > 3.0 + 2.0 * float(j)) demote;
  o = vec4(dFdx(t[j]));
}
