// what: an image or a sampler is loaded in the block that consumes it
// env: vulkan1.1
// expect: same
// run: none
// keeps: OpLoad %\w+ %t\n.*OpLabel.*OpLoad %\w+ %t\n
#version 460
layout(location=0) in vec2 uv; layout(location=0) out vec4 c;
layout(binding=0) uniform texture2D t; layout(binding=1) uniform sampler s;
void main(){ c = texture(sampler2D(t,s), uv); if (c.x > 0.5) c += textureLod(sampler2D(t,s), uv.yx, 0); }
