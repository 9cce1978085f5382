// what: an element behind a device address is changed in place, with the alignment of its part
// env: vulkan1.2
// expect: no-copy
// run: none
// lacks: OpStore \S+ \S+ Aligned 8
// keeps: OpULessThan
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Queue { uint count; uint items[15]; };
layout(buffer_reference, buffer_reference_align = 16) buffer Ref { Queue q; };
layout(push_constant) uniform Push { Ref ref; };

void set(inout Queue q, uint i) { q.items[i] = ++q.count; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  set(ref.q, key);
}
