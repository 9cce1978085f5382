// what: texels that were loaded into an array are not loaded again after a store to their image
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 32
#version 460
layout(local_size_x = 16) in;
layout(binding = 0, r32ui) uniform uimage2D image;
layout(binding = 1) restrict buffer Results { uint results[]; };

void main() {
  int y = int(gl_LocalInvocationIndex);
  uint row[8];
  for (int x = 0; x < 8; ++x) row[x] = imageLoad(image, ivec2(x, y)).x;
  imageStore(image, ivec2(y & 7, y), uvec4(5000));
  results[y] = row[y & 7];
}
