// what: an empty loop that waits on a shared variable, which GLSL makes coherent, stays
// env: vulkan1.2
// flags: --direct-dead-code
// expect: legal
// run: none
// keeps: OpLoopMerge
// keeps: OpLoad %uint %flag
#version 460
layout(local_size_x = 128) in;
layout(binding = 0) buffer Out { uint done[]; };
shared uint flag;
void main() {
  if (gl_LocalInvocationIndex == 0) flag = 0;
  barrier();
  if (gl_LocalInvocationIndex == 127) flag = 1;
  while (flag == 0) {}
  done[gl_LocalInvocationIndex] = 1;
}
