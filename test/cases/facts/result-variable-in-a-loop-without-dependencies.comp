// what: a result that is now built in one variable of the caller is shared by all iterations, so the loop loses its hint
// env: vulkan1.3
// expect: same
// lacks: OpVariable %_ptr_Function_Row Function.*DependencyInfinite
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer O { uint o[]; };
#define ME gl_LocalInvocationIndex
struct Row { uint v[16]; };
Row make(const uint s) { Row r; for (uint i = 0u; i < 16u; ++i) r.v[i] = s + i; r.v[s & 15u] = 7u; return r; }
void main() { [[dependency_infinite]] for (uint k = 0u; k < 8u; ++k) o[ME * 8u + k] = make(o[100u + k]).v[3]; }
