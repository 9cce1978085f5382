// what: a callee takes a sampler and an array; derivatives stay where they were
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
// keeps: OpImageSampleImplicitLod
#version 460
layout(binding = 0) uniform sampler2D images[2];
layout(binding = 1) uniform Kernel { vec4 taps[16]; int count; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 blur(sampler2D image, vec4 kernel[16]) {
  vec4 sum = vec4(0);
  for (int i = 0; i < count; ++i) sum += texture(image, uv + kernel[i].xy) * kernel[i].z;
  return sum;
}

void main() { color = blur(images[1], taps); }
