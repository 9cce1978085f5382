// what: each component of a vector has two values, so it takes one select; a mask holds the choices of a short table
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// debug: -g -gV -gVS
// remark: removed: `mask`
// lacks: OpVariable \S+ Private
// CHECK: OpShiftLeftLogical
// CHECK-COUNT-3: OpSelect
// CHECK-NOT: OpSelect
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uvec3 r = uvec3(x, y, y), g = uvec3(y, x, y), b = uvec3(y, y, x), w = uvec3(x), k = uvec3(y);
  uvec3 mask[2][5] = {{r, g, b, w, k}, {k, b, w, r, g}};
  uvec3 m = mask[id & 1][id / 2 % 5];
  results[id] = m.x + 3 * m.y + 7 * m.z;
}
