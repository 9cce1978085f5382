// what: each continue becomes nesting or a flag, so that one branch is left to the continue target
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// CHECK: OpLoopMerge %{{[0-9]+}} [[NEXT:%[0-9]+]]
// CHECK: OpBranch [[NEXT]]{{$}}
// CHECK-NOT: OpBranch [[NEXT]]{{$}}
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, sum = 0u;
  for (uint i = 0u; i < 8u; ++i) {
    uint x = inputs[id + i];
    if (x < 100u) continue;
    if ((x & 1u) != 0u) {
      sum += x;
      if ((x & 2u) != 0u) continue;
      if (x > 1000u) break;
      sum *= 3u;
    }
    sum ^= i;
  }
  results[id] = sum;
}
