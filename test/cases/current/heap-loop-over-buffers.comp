// what: each element comes from another buffer of the heap
// env: vulkan1.3
// expect: same
// needs: current
// run: none
// min-bytes: 64
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Row { uint v[16]; };
layout(descriptor_heap) buffer Data { Row rows[4]; } data[];

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[16];
  for (uint i = 0; i < 16; ++i) t[i] = data[i].rows[0].v[i];
  results[id] = t[key & 15];
}
