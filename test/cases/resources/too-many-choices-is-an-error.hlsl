// what: 17 textures and 17 samplers need more branches than the limit
// env: vulkan1.1
// input: illegal
// expect: error
// error: at most 256 resources
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D layers[17];
[[vk::binding(3)]] SamplerState filters[17];
[[vk::binding(2)]] cbuffer Settings { uint first; uint second; };

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D layer = layers[first];
  SamplerState filter = filters[first];
  if (id > 2) {
    layer = layers[second];
    filter = filters[second];
  }
  results[id] = layer.SampleLevel(filter, float2(0, 0), 0).x;
}
