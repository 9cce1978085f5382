// what: an array is not built in its buffer where a discard comes before the copy
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 128
#version 460
layout(binding = 0) restrict writeonly buffer Log { float rows[][32]; };
layout(location = 0) in float start;

void main() {
  int pixel = int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x);
  float made[32];
  float value = start;
  for (int i = 0; i < 32; ++i) made[i] = value = value * value + 0.25;
  if (pixel % 3 == 0) discard;
  rows[pixel] = made;
}
