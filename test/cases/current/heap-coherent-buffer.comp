// what: a coherent buffer of a heap is read once
// env: vulkan1.3
// needs: current
// expect: unchanged
// run: none
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
struct Row { uint v[16]; };
layout(descriptor_heap) uniform Constants { Row rows[4]; } constants[];
layout(descriptor_heap) buffer Data { Row rows[4]; uint words[]; } data[];
layout(descriptor_heap) coherent buffer Shared { Row row; } shared_rows[];
void main() {
  Row row = shared_rows[1].row;
  // Nothing writes here.
  data[2].words[gl_LocalInvocationIndex] = row.v[data[2].words[100] & 15u];
}
