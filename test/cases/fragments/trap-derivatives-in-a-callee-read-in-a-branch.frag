// what: a call that takes a derivative is not repeated in the divergent branch that reads its result
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 32
#version 460
layout(location = 0) in float height;
layout(location = 0) out vec4 color;

float slope(const int i) { return dFdy(height * float(i)); }

void main() {
  float slopes[8];
  for (int i = 0; i < 8; ++i) slopes[i] = slope(i);
  int row = int(gl_FragCoord.y);
  color = vec4(0);
  if (row % 3 == 0) color = vec4(slopes[row & 7]);
}
