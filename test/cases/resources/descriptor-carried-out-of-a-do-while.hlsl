// what: trap: invocations leave a do-while loop with the descriptors of different iterations, so no plain run-time index is left
// env: vulkan1.1
// input: illegal
// expect: legal
// lacks: OpAccessChain \S+ %layers %(?!u?int_)
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[4];
[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> last;
  uint i = 0;
  do { last = layers[i]; } while (i++ < id % 4);
  results[id] = last.Load(int3(id, 0, 0)).x;
}
