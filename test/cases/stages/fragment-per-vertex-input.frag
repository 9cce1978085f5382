// what: per-vertex inputs are not indexed at run time on our account
// env: vulkan1.2
// expect: same
// run: none
// lacks: AccessChain %\w+ %corners %(?!u?int_\d)
#version 460
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) pervertexEXT in vec4 corners[3];
layout(location = 1) flat in int chosen;
layout(location = 0) out vec4 color;

void main() {
  vec4 copy[3] = vec4[](corners[0], corners[1], corners[2]);
  color = copy[chosen];
}
