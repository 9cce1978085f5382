// what: a buffer of a heap may be a bound buffer too, also when bindings do not overlap each other
// env: vulkan1.3
// needs: current
// expect: unchanged
// options: --direct-assume-no-alias
// run: none
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
struct Row { uint v[16]; };
layout(descriptor_heap) uniform Constants { Row rows[4]; } constants[];
layout(descriptor_heap) buffer Data { Row rows[4]; uint words[]; } data[];
layout(binding = 0) buffer Bound { Row bound; };
void main() {
  Row row = bound;
  data[3].words[0] = 1u;
  data[2].words[gl_LocalInvocationIndex] = row.v[data[2].words[100] & 15u];
}
