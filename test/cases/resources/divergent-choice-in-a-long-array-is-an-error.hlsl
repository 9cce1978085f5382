// what: an array with too many descriptors for a branch each needs NonUniform
// env: vulkan1.1
// input: illegal
// expect: error
// compile: -g
// error: 'chosen' \('layers'\) in function '@main' at \S+hlsl:15: .*NonUniform
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[1000];
[[vk::binding(2)]] cbuffer Settings { uint first; uint second; };

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> chosen = layers[first % 4];
  if (id > 2) chosen = layers[second % 4];
  results[id] = chosen.Load(int3(id, 0, 0)).x;
}
