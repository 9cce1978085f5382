#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform utexture2D layers[4];
layout(binding = 2) uniform Settings { uint first; uint second; };

void main() {
  uint id = gl_LocalInvocationIndex;
  results[id] = first > 500 ? texelFetch(layers[second % 4], ivec2(id, 0), 0).x
      : texelFetch(layers[first % 4], ivec2(id, 0), 0).x;
}
