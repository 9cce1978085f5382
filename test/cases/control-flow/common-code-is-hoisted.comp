// what: what all arms of a chain of ifs compute is computed once, before them
// env: vulkan1.1
// expect: same
// flags: --direct-promote --direct-simplify --direct-control-flow
// CHECK: OpUDiv
// CHECK-NOT: OpUDiv
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
layout(push_constant) uniform Push { uint width; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id];
  if (x < 300u) results[id] = x / (width + 1u);
  else if (x < 600u) results[id] += inputs[x / (1u + width)];
  else results[id] *= x / (width + 1u);
}
