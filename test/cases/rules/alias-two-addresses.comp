// what: two device addresses may be equal
// env: vulkan1.2
// expect: same
// run: --addresses 2 --alias 1
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(buffer_reference) buffer Words { uint a[16]; };
layout(push_constant) uniform Push { Words source; Words target; };

void main() {
  uint before[16] = source.a;
  for (uint i = 0; i < 16; ++i) target.a[i] = before[15 - i] + 1;
}
