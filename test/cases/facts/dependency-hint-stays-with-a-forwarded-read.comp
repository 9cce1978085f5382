// what: a loop whose reads only go to the source gains no dependency, and keeps its hint
// env: vulkan1.1
// expect: no-copy
// keeps: DependencyInfinite
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Out { uint dst[]; };
layout(binding = 1) uniform In { uvec4 rows[8]; };
void main() {
  uvec4 t[8] = rows;
  [[dependency_infinite]] for (int i = 0; i < 8; ++i) dst[i] = t[7 - i].x;
}
