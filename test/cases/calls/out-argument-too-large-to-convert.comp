// what: a loop that fills a large out argument does not become one instruction for each element
// env: vulkan1.1
// expect: same
// lacks: %uint_1000\b
// lacks: OpCompositeExtract [^\n]* 1000\n
#version 460
layout(local_size_x = 1) in;
const int N = 1024;
layout(binding=0) buffer B { uint k, n; uint o[8]; };
layout(binding=1) readonly restrict buffer U { uint r[N]; };
void g(out uint t[N]) { for (int i = 0; i < N; ++i) t[i] = r[i]; }
uint h(uint t[N]) { for (int i = 0; i < 5; ++i) t[t[i + k & 7] & 7] += 1; return t[o[0] & 7]; }
void main() { uint t[N]; g(t); o[1] = h(t); }
