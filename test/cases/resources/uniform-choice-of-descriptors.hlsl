// what: a uniform choice within one descriptor array is a choice of index
// env: vulkan1.1
// input: illegal
// expect: legal
// lacks: OpSwitch
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[4];
[[vk::binding(2)]] cbuffer Settings { uint first; uint second; };

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> chosen = layers[first % 4];
  if (first > 500) chosen = layers[second % 4];
  results[id] = chosen.Load(int3(id, 0, 0)).x;
}
