// what: the write-back of a large struct undoes a store to another member
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Material { uvec4 a, b, c, d, e, f, g, h, i, j; uint kind; };
layout(binding = 1) restrict buffer Data { Material materials[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Material m = materials[id];
  m.a += m.b;
  materials[id].e = uvec4(5000);
  materials[id] = m;
}
