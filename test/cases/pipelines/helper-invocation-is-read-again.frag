// what: gl_HelperInvocation is loaded again after a demote
// env: vulkan1.3
// expect: same
// keeps: OpLoad %bool %gl_HelperInvocation.*OpLoad %bool %gl_HelperInvocation
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float x;
layout(location = 0) out float o;
void main() {
  bool a = gl_HelperInvocation;
  if (x < 0) demote;
  bool b = gl_HelperInvocation;
  o = dFdx(float(a) + 2 * float(b));
}
