// what: a large function is not cloned for each source to save eight bytes
// env: vulkan1.2
// expect: same
// lacks: \A(?>.*?OpFunctionEnd){4}
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[2]; uint b[2]; uint c[2]; uint d[2]; } src;

#define STEP x = (x ^ x >> 7) * 747796405u + 1u;
#define TIMES4(steps) steps steps steps steps

uint stir(uint keys[2], uint x) {
  x += keys[x & 1];
  TIMES4(TIMES4(TIMES4(STEP STEP)))
  return x;
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = stir(src.a, stir(src.b, stir(src.c, stir(src.d, id))));
}
