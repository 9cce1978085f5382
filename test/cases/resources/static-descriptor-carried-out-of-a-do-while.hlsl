// what: trap: a static that inlining lets be promoted carries a descriptor out of a loop, so no plain run-time index is left
// env: vulkan1.1
// input: illegal
// expect: legal
// lacks: OpAccessChain \S+ %layers %(?!u?int_)
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[4];
static Texture2D<uint4> last;
void keep(uint i) { last = layers[i]; }
[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint i = 0;
  do { keep(i); } while (i++ < id % 4);
  results[id] = last.Load(int3(id, 0, 0)).x;
}
