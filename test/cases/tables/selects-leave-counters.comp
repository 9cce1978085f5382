// what: of two indices, only the one that no loop counts becomes selects
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-O
// CHECK-COUNT-4: OpIEqual
// CHECK-NOT: OpIEqual
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uvec2 levels[4][3];
  for (int d = 0; d < 4; ++d)
    for (int k = 0; k < 3; ++k) levels[d][k] = uvec2(x + d, y + k);
  for (int k = 0; k < 3; ++k) levels[x & 3][k] = uvec2(inputs[id + k]);
  uvec2 level = levels[y & 3][id % 3];
  results[id] = level.x + 5 * level.y;
}
