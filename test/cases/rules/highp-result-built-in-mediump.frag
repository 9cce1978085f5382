// what: a callee's highp array is not built in, and read back from, its caller's mediump variable
// env: vulkan1.1
// expect: same
// CHECK-NOT: OpFunctionCall {{.*}} %rough
#version 460
layout(location=0) flat in int j;
layout(location=1) in highp float x;
layout(location=0) out highp vec4 o;
highp float[8] f() {
  highp float t[8];
  for (int i = 0; i < 8; ++i) t[i] = dFdx(x) + float(i);
  t[j] += 100000.0;
  o.x = t[j + 1];
  return t;
}
void main() { mediump float rough[8] = f(); o.y = rough[j + 3]; }
