// what: built-in variables and blocks keep their reserved names
// env: vulkan1.1
// flags: --rename-conflicts
// expect: unchanged
#version 460
layout(vertices = 3) out;
void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
}
