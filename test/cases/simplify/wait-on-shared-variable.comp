// what: a loop that waits on a shared variable, which GLSL makes coherent, reads it each time
// env: vulkan1.2
// flags: --direct-simplify
// expect: legal
// run: none
// keeps: OpLoad %uint %flag.*OpLoad %uint %flag
#version 460
layout(local_size_x = 128) in;
layout(binding = 0) buffer Out { uint spins[]; };
shared uint flag;
void main() {
  if (gl_LocalInvocationIndex == 0) flag = 0;
  barrier();
  if (gl_LocalInvocationIndex == 127) flag = 1;
  if (flag == 0) {
    while (flag == 0) spins[gl_LocalInvocationIndex]++;
  }
}
