// what: a copy from a uniform buffer of a descriptor heap goes, across a write to the heap
// env: vulkan1.3
// needs: current
// expect: no-copy
// run: none
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
struct Row { uint v[16]; };
layout(descriptor_heap) uniform Constants { Row rows[4]; } constants[];
layout(descriptor_heap) buffer Data { Row rows[4]; uint words[]; } data[];
void main() {
  Row row = constants[1].rows[gl_LocalInvocationIndex & 3u];
  data[3].words[0] = 1u;
  data[2].words[gl_LocalInvocationIndex] = row.v[data[2].words[100] & 15u];
}
