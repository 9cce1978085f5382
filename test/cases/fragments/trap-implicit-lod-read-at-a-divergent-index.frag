// what: an element that is sampled with an implicit level of detail is not sampled again at an index that differs within the quad
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 128
#version 460
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec4 taps[8];
  for (int i = 0; i < 8; ++i) taps[i] = texture(image, uv + float(i) * 0.125);
  color = taps[int(gl_FragCoord.x) & 7];
}
