// what: an array of 8-bit floats that is passed by value is read from its buffer
// env: vulkan1.3
// needs: current
// expect: no-copy
// run: none
#version 460
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint dst[]; };
layout(binding = 1) readonly restrict buffer In { floate4m3_t weights[64]; };
float pick(floate4m3_t row[64], uint at) { return float(row[at & 63u]); }
void main() { dst[gl_LocalInvocationIndex] = uint(pick(weights, dst[100u + gl_LocalInvocationIndex])); }
