// what: a clone reads the memory that its restrict parameter writes, so that parameter is Aliased there
// env: vulkan1.2
// expect: no-copy
// run: none
// CHECK-NOT: Restrict
// CHECK: OpDecorate %target Aliased
// CHECK-NOT: Restrict
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference, std430) buffer Row { uint v[16]; };
layout(push_constant) uniform P { Row row; uint at; };
void shift(restrict Row target, uint old[16]) { target.v[0] = old[at & 15u]; }
void main() { shift(row, row.v); }
