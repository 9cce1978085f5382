// what: two storage images may be one, so an atomic on one keeps the texels that were loaded from the other
// env: vulkan1.1 vulkan1.2
// expect: same
// run: --alias 0
// run: --alias 1
// min-bytes: 32
#version 460
layout(local_size_x = 16) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1, r32ui) readonly uniform uimage2D source;
layout(binding = 2, r32ui) uniform uimage2D counts;

void main() {
  int y = int(gl_LocalInvocationIndex);
  uint row[8];
  for (int x = 0; x < 8; ++x) row[x] = imageLoad(source, ivec2(x, y)).x;
  imageAtomicAdd(counts, ivec2(y & 7, y), 1u);
  results[y] = row[y & 7];
}
