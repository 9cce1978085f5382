#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Left { uint left[]; };

void main() {
  uint id = gl_LocalInvocationIndex;
  results[id] = (id % 2 == 1 ? left[id] : results[id]) + 1;
}
