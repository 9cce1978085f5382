// what: lines come from DebugLine where there is no OpLine
// env: vulkan1.2
// expect: no-copy
// compile: -gV
// remark: lines-from-debug-info.comp:13: removed:
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint gone[16] = src.a;
  results[id] = gone[id];
}
