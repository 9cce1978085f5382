// what: the reference is reassigned between the copy and the read
// env: vulkan1.2
// expect: same
// run: --addresses 2
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(buffer_reference) buffer Words { uint a[16]; };
layout(push_constant) uniform Push { Words first; Words second; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  Words current = first;
  uint copy[16] = current.a;
  current = second;
  results[id] = copy[id & 15] * 1024 + current.a[id];
}
