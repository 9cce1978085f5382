#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform utexture2D day;
layout(binding = 2) uniform utexture2D night;

void main() {
  uint id = gl_LocalInvocationIndex;
  results[id] = id % 3 == 0 ? texelFetch(day, ivec2(id + 1, 0), 0).x : texelFetch(night, ivec2(id + 1, 0), 0).x;
}
