#version 450
#extension GL_GOOGLE_include_directive : require
#include "pick.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) buffer Values { uint values[]; };
layout(binding = 1) uniform Table { uvec4 table[32]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  values[i] = pick(table, values[i]);
}
