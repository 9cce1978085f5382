// what: trap: with no NonUniform capability, two uniform indices are not merged under a divergent branch
// env: vulkan1.1
// input: illegal
// expect: legal
// lacks: OpAccessChain \S+ %layers %(?!u?int_)
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[4];
[[vk::binding(2)]] cbuffer Settings { uint first; uint second; };

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> chosen = layers[first % 4];
  if (id > 2) chosen = layers[second % 4];
  results[id] = chosen.Load(int3(id, 0, 0)).x;
}
