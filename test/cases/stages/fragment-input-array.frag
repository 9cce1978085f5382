// what: an array of varyings is read in place, through a call
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
// debug: -gV
#version 460
layout(location = 0) in vec4 taps[8];
layout(location = 8) flat in int chosen;
layout(location = 0) out vec4 color;

vec4 pick(vec4 all[8], int at) { return all[at]; }

void main() { color = pick(taps, chosen); }
