// what: an out argument is the row that its index chose at the copy, even if the callee then changes the index's source
// env: vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding=0) buffer B { uint k, n; uint b[4]; uint o[8]; };
layout(binding=1) uniform U { uvec4 r[4][8]; };
void g(out uvec4 t[8]) { uint c[4] = b; for (int i = 0; i < 8; ++i) t[i] = r[c[1] & 3][i]; b[1] += 1; o[3] = c[k & 3]; }
void main() { uvec4 t[8]; g(t); o[1] = t[n & 7].x; }
