// what: an array is built in its buffer where the demote comes first
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) restrict writeonly buffer Log { float rows[256][32]; };
layout(location = 0) in float start;

void main() {
  int pixel = (int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x)) & 255;
  if (pixel % 3 == 0) demote;
  float made[32];
  float value = start;
  for (int i = 0; i < 32; ++i) made[i] = value = value * value + 0.25;
  rows[pixel] = made;
}
