// what: HLSL: a cbuffer array goes through two functions
// env: vulkan1.1
// expect: no-copy
// min-functions: 3
RWStructuredBuffer<uint> results : register(u0);
cbuffer In : register(b1) { uint4 rows[16]; };

uint inner(uint4 a[16], uint at) { return a[at & 15].y; }
uint outer(uint4 a[16], uint at) { return inner(a, at) * 3 + inner(a, a[at].x); }

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { results[id.x] = outer(rows, id.x); }
