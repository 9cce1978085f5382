// what: both values are constants, but which one arrives is not uniform
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 64
// lacks: AccessChain %_ptr_PushConstant_uint\w* [^\n]* %(?!u?int_\d)\w+\n
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(push_constant) uniform Push { uint at; uint a[16]; } push;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16] = push.a;
  uint at = 2;
  if (id > 3) at = 9;
  results[id] = copy[at];
}
