// what: the loops that copy a large array in and out do not become one instruction for each element
// env: vulkan1.1
// expect: same
// lacks: %uint_1000\b
// lacks: OpCompositeExtract [^\n]* 1000\n
#version 460
layout(local_size_x = 1) in;
const int N = 1024;
layout(binding=0) buffer B { uint k, n; uint b[N]; };
void f(inout uint t[N], uint j) { for (int i = 0; i < N; ++i) t[i] += b[j & 7]; }
void main() { uint t[N]; uint j = k; for (int i = 0; i < N; ++i) t[i] = b[i]; f(t, j); for (int i = 0; i < N; ++i) b[i] = t[i]; }
