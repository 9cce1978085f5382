#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };

void main() {
  uint id = gl_LocalInvocationIndex;
  results[id] = 3 + 2 * id;
}
