// what: a highp product is not the mediump product of the same values
// env: vulkan1.3
// expect: same
// keeps: OpFMul.*OpFMul
#version 460
layout(location = 0) in float x;
layout(location = 1) flat in int j;
layout(location = 0) out float o;
void main() {
  highp float h = x;
  mediump float m = h;
  highp float t[2];
  t[0] = m * m;
  t[1] = h * h;
  o = t[j];
}
