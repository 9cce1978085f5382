// what: NonUniform reaches the pointer that the callee loads through
// env: vulkan1.2
// expect: no-copy
// min-functions: 2
// lacks: \A(?=.*\s(%\w+) = Op\w*AccessChain %_ptr_StorageBuffer_uint\w* %data )(?!.*OpDecorate \1 NonUniform)
#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Data { uint a[16]; } data[4];

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(data[nonuniformEXT(id & 3)].a, id);
}
