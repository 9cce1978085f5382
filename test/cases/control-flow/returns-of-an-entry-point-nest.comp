// what: an entry point is left with one return
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// CHECK: OpReturn
// CHECK-NOT: OpReturn
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id];
  if (x < 200u) return;
  if (x > 600u) {
    results[id] = x;
    if (x > 800u) return;
  }
  results[id] += 1u;
}
