#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform utexture2D layers[3];

void main() {
  uint id = gl_LocalInvocationIndex;
  results[id] = texelFetch(layers[nonuniformEXT(id % 3)], ivec2(id, 0), 0).x;
}
