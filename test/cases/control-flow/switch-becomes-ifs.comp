// what: a switch with shared, empty and negative cases, a default among them and a deep break becomes ifs
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-promote --direct-control-flow
// CHECK-NOT: OpSwitch
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], result = 1u;
  switch (int(x & 7u) - 3) {
    case -3: case 2: result = inputs[x]; break;
    case 3: default: result = inputs[x + 1u]; break;
    case -1: break;
    case 1: if (x > 500u) break; result = inputs[x + 2u]; break;
  }
  results[id] = result;
}
