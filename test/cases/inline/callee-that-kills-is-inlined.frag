// what: a callee that may discard is inlined into the body of a loop
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// keeps: OpKill
// lacks: OpFunctionCall
#version 460
layout(location = 0) out vec4 color;
int advance(int i) {
  if (int(gl_FragCoord.x) == 2 * i) discard;
  return i + 1;
}
void main() {
  color = vec4(0.0);
  for (int i = 0; i < 3; ++i) color += 0.125 * float(advance(i));
}
