// what: an out argument whose layout cannot be converted stays a parameter
// env: vulkan1.1
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(constant_id=0) const int N = 8;
layout(binding=0) buffer B { uint k, n; uint o[8]; };
layout(binding=1) uniform U { uvec4 r[N]; };
void g(out uvec4 t[N]) { for (int i = 0; i < N; ++i) t[i] = r[i]; }
uint h(uvec4 t[N]) { t[k & 7].x = 4; t[n & 7].x += 1; return t[o[0] & 7].x; }
void main() { uvec4 t[N]; g(t); o[1] = h(t); }
