// what: helpers that return from inside a switch, called in a loop; the phis that -O makes for them cost the driver registers
// env: vulkan1.1
// expect: same
// flags: --direct-O
// CHECK-NOT: OpSwitch
#version 460
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Results { uvec4 results[]; };
layout(std430, binding = 1) readonly buffer Texels { uvec4 texels[]; };

void combine(inout uvec4 color, inout uvec4 depth, uint mode, uint at) {
  switch (mode & 3u) {
    case 0u: if (texels[at].x < color.x) return; color += texels[at + 1u]; break;
    case 1u: if (texels[at].y < depth.x) return; depth ^= texels[at + 2u]; break;
    case 2u: color *= texels[at + 3u]; return;
  }
  depth += color.yzwx;
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  uvec4 color = texels[id], depth = texels[id + 64u];
  for (uint primitive = 0u; primitive < (texels[id].x & 15u); ++primitive) {
    uvec4 state = texels[id + primitive];
    combine(color, depth, state.x, state.y);
    combine(color, depth, state.x >> 2, state.z);
    combine(color, depth, state.x >> 4, state.w);
    combine(color, depth, state.x >> 6, state.y + 7u);
  }
  results[id] = color + depth;
}
