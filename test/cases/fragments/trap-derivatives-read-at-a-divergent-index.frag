// what: an element that is a derivative is not computed again from the index, which differs within the quad
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 32
#version 460
layout(location = 0) in float height;
layout(location = 0) out vec4 color;

void main() {
  float slopes[8];
  for (int i = 0; i < 8; ++i) slopes[i] = dFdx(height * float(i));
  color = vec4(slopes[int(gl_FragCoord.x) & 7]);
}
