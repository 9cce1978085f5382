// what: an array of patch inputs is read in place
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
layout(quads) in;
layout(location = 0) patch in vec4 controls[16];

vec4 pick(vec4 all[16], vec2 at) { return all[int(at.x * 3.0) * 4 + int(at.y * 3.0)]; }

void main() { gl_Position = pick(controls, gl_TessCoord.xy); }
