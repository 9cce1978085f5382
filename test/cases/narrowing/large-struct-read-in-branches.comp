// what: each branch loads the members of a large struct that it uses
// env: vulkan1.1 vulkan1.2
// expect: same
// keeps: OpBranchConditional.*OpAccessChain %_ptr_\w+_v4uint %_\w* %\w+ %\w+ %u?int_9
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Material { uvec4 a, b, c, d, e, f, g, h, i, j; uint kind; };
layout(binding = 1) restrict buffer Data { Material materials[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Material m = materials[id];
  uvec4 x;
  if (m.kind < 300) x = m.a * m.b + m.c;
  else if (m.kind < 600) x = m.d * m.e + m.f;
  else x = m.g * m.h + m.i * m.j;
  results[id] = x.x + x.w;
}
