// what: a buffer that a loop has selected is not selected again after it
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

uint pick(Row row, uint i) { return row.v[i & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Row row;
  for (uint slot = 0;; ++slot) {
    row = data[slot].rows[0];
    if (slot >= key) break;
  }
  results[id] = pick(row, key);
}
