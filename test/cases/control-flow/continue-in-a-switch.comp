// what: a continue inside a switch breaks out of it first, and skips the code after it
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
    switch (x & 3u) {
      case 0u: continue;
      case 1u: if (x > 500u) continue; sum += x; break;
      case 2u: if (x < 300u) break; sum *= 5u; break;
    }
    sum = sum * 3u + i;
  }
  results[id] = sum;
}
