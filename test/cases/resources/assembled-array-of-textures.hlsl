// what: trap: an array of some descriptors is not its source, and a divergent index may not reach that
// env: vulkan1.1
// input: illegal
// expect: legal
// lacks: OpAccessChain \S+ %layers %(?!u?int_)
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[4];

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> some[3];
  some[0] = layers[2];
  some[1] = layers[0];
  some[2] = layers[3];
  results[id] = some[id % 3].Load(int3(id, 0, 0)).x;
}
