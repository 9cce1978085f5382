// what: a load that a highp and a mediump read share stays highp
// env: vulkan1.3
// expect: same
// lacks: RelaxedPrecision
#version 460
layout(binding = 0) buffer B { float a[8]; };
layout(location = 0) out vec2 o;
void main() {
  highp float h[8] = a;
  mediump float m[8] = h;
  a[1] = 0.0;
  o.x = m[1];
  o.y = h[1];
}
