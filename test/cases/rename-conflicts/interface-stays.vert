// what: interface variables and blocks keep their names
// env: vulkan1.1
// flags: --rename-conflicts
// expect: unchanged
// remark: `vertex` is a keyword or type of MSL
// remark: `float4` is a keyword or type of HLSL
#version 460
layout(location = 0) in vec4 vertex;
layout(location = 0) out Varyings { vec4 float4; } varyings;
void main() {
  varyings.float4 = vertex;
  gl_Position = vertex;
}
