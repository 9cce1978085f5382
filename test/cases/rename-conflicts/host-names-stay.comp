// what: names that the host sees never change, and their conflicts are reported
// env: vulkan1.1
// flags: --rename-conflicts
// expect: unchanged
// remark: `half2` is a keyword or type of HLSL
// remark: `point` is a keyword or type of HLSL
// remark: `Texture2D` is a keyword or type of HLSL
// remark: `line` is a keyword or type of HLSL
// remark: `device` is a keyword or type of MSL
// remark: `lerp` is a built-in of HLSL
#version 460
struct half2 { uint point; };
layout(binding = 0) buffer Texture2D { half2 line; uint result; } device;
layout(constant_id = 0) const uint lerp = 3u;
void main() {
  half2 local = device.line;
  device.result = local.point + lerp;
}
