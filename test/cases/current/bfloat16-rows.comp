// what: a shader with a type that is newer than the pinned SPIRV-Tools (bfloat16) passes an array by value
// env: vulkan1.3
// needs: current
// expect: no-copy
// run: none
#version 460
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Input { uint words[]; };
layout(std430, binding = 2) readonly buffer Weights { bfloat16_t weights[64]; };

float pick(bfloat16_t row[64], uint at) { return float(row[at & 63u]); }

void main() { results[gl_GlobalInvocationID.x] = uint(pick(weights, words[gl_GlobalInvocationID.x])); }
