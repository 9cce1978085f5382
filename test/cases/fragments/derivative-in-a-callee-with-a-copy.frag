// what: a callee takes derivatives of an array that it gets by value
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
// debug: -gVS
#version 460
layout(binding = 0) uniform Curve { vec4 points[16]; };
layout(location = 0) in float along;
layout(location = 0) out vec4 color;

vec4 slope(vec4 curve[16], int at) { return fwidth(curve[at] * along); }

void main() { color = slope(points, int(gl_FragCoord.x) & 15); }
