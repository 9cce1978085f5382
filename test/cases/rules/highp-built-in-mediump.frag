// what: a highp array is not built in, and read back from, a mediump destination
// env: vulkan1.1
// expect: same
// CHECK: %precise_values = OpVariable
#version 460
precision highp float;
layout(location=0) flat in int j;
layout(location=1) in float x;
layout(location=0) out vec4 o;
void main() {
  highp float precise_values[8];
  for (int i = 0; i < 8; ++i) precise_values[i] = dFdx(x) + float(i);
  precise_values[j] += 100000.0;
  o.x = precise_values[j + 1];
  mediump float rough[8] = precise_values;
  rough[j + 2] = 1.0;
  o.y = rough[j + 3];
}
