// what: a store to an image cannot change a uniform buffer, so a copy of that goes
// env: vulkan1.0 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 16) in;
layout(binding = 0, rgba32ui) uniform uimage2D image;
layout(binding = 1) uniform Palette { uvec4 colors[16]; };

void main() {
  uvec4 copy[16] = colors;
  int x = int(gl_LocalInvocationIndex);
  imageStore(image, ivec2(x, 0), copy[x]);
  imageStore(image, ivec2(x, 1), copy[imageLoad(image, ivec2(x, 2)).x & 15u]);
}
