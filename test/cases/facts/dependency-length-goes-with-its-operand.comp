// what: loops that gain a carried select lose DependencyLength, and keep their other hints
// env: vulkan1.2
// expect: no-copy
// lacks: Dependency
// CHECK: OpLoopMerge %{{.*}} MinIterations 8
#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_control_flow_attributes2 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Out { uint dst[]; };
void main() {
  uint t[8];
  [[dependency_length(4), min_iterations(8)]] for (int i = 0; i < 8; ++i) t[i] = atomicAdd(dst[i + 64], 1u);
  dst[0] = t[2] + t[5];
}
