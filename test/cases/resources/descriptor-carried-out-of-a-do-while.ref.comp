#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform utexture2D layers[4];

void main() {
  uint id = gl_LocalInvocationIndex;
  for (uint i = 0; i < 4; ++i) {
    if (i == id % 4) results[id] = texelFetch(layers[i], ivec2(id, 0), 0).x;
  }
}
