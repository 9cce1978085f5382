// what: a precise product is not the plain product of the same values
// env: vulkan1.3
// expect: same
// keeps: NoContraction
#version 460
layout(location = 0) in vec3 x;
layout(location = 1) flat in int j;
layout(location = 0) out float o;
void main() {
  float loose = x.x * x.y + x.z;
  precise float exact = x.x * x.y + x.z;
  float t[2] = {loose, exact};
  o = t[j];
}
