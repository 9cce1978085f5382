// what: a write through a heap cannot change a Private array, so its copy goes
// env: vulkan1.3
// needs: current
// expect: no-copy
// allow-bytes: 64
// run: none
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
struct Row { uint v[16]; };
layout(descriptor_heap) uniform Constants { Row rows[4]; } constants[];
layout(descriptor_heap) buffer Data { Row rows[4]; uint words[]; } data[];
Row kept;
void fill() { kept.v[data[2].words[7] & 15u] = 1u; }
void main() {
  fill();
  Row row = kept;
  data[3].words[0] = 1u;
  data[2].words[gl_LocalInvocationIndex] = row.v[data[2].words[100] & 15u];
}
