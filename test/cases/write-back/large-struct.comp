// what: only the changed member of a large struct with no array is stored
// env: vulkan1.1 vulkan1.2
// expect: same
// lacks: OpAccessChain %_ptr_\w+_v4uint %_\w* %\w+ %\w+ %u?int_9
// keeps: OpAccessChain %_ptr_StorageBuffer_v4uint
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Material { uvec4 a, b, c, d, e, f, g, h, i, j; uint kind; };
layout(binding = 1) restrict buffer Data { Material materials[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Material m = materials[id];
  if (m.kind > 500) m.a += m.b;
  results[id] = m.c.x;
  materials[id] = m;
}
