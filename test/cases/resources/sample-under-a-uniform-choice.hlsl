// what: under a uniform choice a sample keeps its implicit level of detail, and its bias
// env: vulkan1.1
// input: illegal
// expect: legal
// compile: -S frag
// lacks: OpDPdx
[[vk::binding(0)]] Texture2DArray day;
[[vk::binding(1)]] Texture2DArray night;
[[vk::binding(2)]] SamplerState filter;
[[vk::binding(3)]] cbuffer Settings { uint hour; };

float4 main([[vk::location(0)]] float3 uv : UV, float4 at : SV_Position) : SV_Target {
  Texture2DArray chosen = day;
  if (hour > 1) chosen = night;
  return chosen.SampleBias(filter, uv * 8, 1);
}
