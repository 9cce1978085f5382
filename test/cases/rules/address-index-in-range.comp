// what: a masked index is safe to use on a device address
// env: vulkan1.2
// expect: no-copy
// run: --addresses 1
// min-functions: 2
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(buffer_reference) buffer Words { uint a[16]; };
layout(push_constant) uniform Push { Words source; };

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(source.a, id * 3);
}
