// what: the copies of a loop with a break become nested ifs
// env: vulkan1.1
// expect: same
// flags: --direct-O
// CHECK-NOT: {{OpLoopMerge|OpSwitch}}
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, sum = 0u;
  [[unroll]] for (uint i = 0u; i < 4u; ++i) {
    if (inputs[id + i] > 800u) break;
    sum = sum * 3u + inputs[sum & 511u];
  }
  results[id] = sum;
}
