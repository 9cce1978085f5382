#version 460
#extension GL_EXT_samplerless_texture_functions : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform utexture2D layers[4];

void main() {
  uint id = gl_LocalInvocationIndex;
  uint sum = 0;
  for (uint i = 0; i < 2 + results[8] % 3; ++i)
    sum = sum * 3 + texelFetch(layers[i & ~1u], ivec2(id, 0), 0).x;
  results[id] = sum;
}
