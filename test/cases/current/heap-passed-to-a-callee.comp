// what: two calls share a clone that selects the buffer of the heap itself
// env: vulkan1.3
// expect: no-copy
// needs: current
// run: none
// lacks: OpFunctionEnd.*OpFunctionEnd.*OpFunctionEnd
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
  uint slot = gl_WorkGroupID.x;
  results[id] = pick(data[slot].rows[id & 3], key) + pick(data[slot + 1].rows[2], id);
}
