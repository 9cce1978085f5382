#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Data { uint a[16]; } data[4];

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = data[nonuniformEXT(id & 3)].a[id] * 1024 + data[data[0].a[0] & 3].a[id];
}
