#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform utexture2D layers[4];

void main() {
  uint id = gl_LocalInvocationIndex;
  results[id] = id % 3 == 0 ? texelFetch(layers[2], ivec2(id, 0), 0).x
              : id % 3 == 1 ? texelFetch(layers[0], ivec2(id, 0), 0).x
                            : texelFetch(layers[3], ivec2(id, 0), 0).x;
}
