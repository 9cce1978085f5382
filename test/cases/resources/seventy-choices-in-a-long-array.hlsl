// what: a divergent choice between 70 constant elements of a long array gets a branch for each
// env: vulkan1.1
// input: illegal
// expect: legal
// run: none
// lacks: OpAccessChain \S+ %layers %(?!u?int_)
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[1000];
#define ONE(n) if (id == (n)) t = layers[n];
#define FIVE(n) ONE(n) ONE(n + 1) ONE(n + 2) ONE(n + 3) ONE(n + 4)
#define TEN(n) FIVE(n) FIVE(n + 5)
[numthreads(128, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> t = layers[0];
  TEN(0) TEN(10) TEN(20) TEN(30) TEN(40) TEN(50) TEN(60)
  results[id] = t.Load(int3(id, 0, 0)).x;
}
