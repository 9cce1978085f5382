// what: a callee's locals are set on some paths only; once inlined into a loop they look loop-carried, and pin registers
// env: vulkan1.1
// expect: same
// flags: --direct-O
// CHECK: OpFunction
// CHECK-COUNT-2: OpPhi
// CHECK-NOT: OpPhi
// CHECK: OpLoopMerge
#version 460
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Results { uvec4 results[]; };
layout(std430, binding = 1) readonly buffer Texels { uvec4 texels[]; };

uvec4 sampleLayer(uint at, uint flags) {
  uvec4 right, below, diagonal;
  uvec4 color = texels[at];
  if ((flags & 1u) != 0u) right = texels[at + 1u];
  if ((flags & 2u) != 0u) below = texels[at + 32u];
  if ((flags & 3u) == 3u) diagonal = texels[at + 33u];
  if (color.w > 900u) color = texels[color.x];
  if ((flags & 1u) != 0u) color = color * 3u + right;
  if ((flags & 2u) != 0u) color = color * 5u + below;
  if ((flags & 3u) == 3u) color ^= diagonal;
  return color;
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  uvec4 sum = uvec4(0);
  for (uint primitive = 0u; primitive < (texels[id].x & 15u); ++primitive) {
    uvec4 state = texels[id + primitive];
    uvec4 color = sampleLayer(state.x, state.y);
    color += sampleLayer(color.x & 1023u, state.y >> 2);
    color += sampleLayer(color.y & 1023u, state.y >> 4);
    color += sampleLayer(color.z & 1023u, state.z);
    color += sampleLayer(color.w & 1023u, state.z >> 2);
    color += sampleLayer(color.x & 1023u, state.z >> 4);
    sum = sum * 7u + color;
  }
  results[id] = sum;
}
