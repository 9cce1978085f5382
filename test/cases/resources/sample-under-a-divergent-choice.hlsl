// what: trap: neighbours choose different textures, so the derivatives are taken before the branch
// env: vulkan1.1
// input: illegal
// expect: legal
// compile: -S frag
// keeps: OpDPdx.*OpSelectionMerge.*Grad
// lacks: ImplicitLod
[[vk::binding(0)]] Texture2DArray day;
[[vk::binding(1)]] Texture2DArray night;
[[vk::binding(2)]] SamplerState filter;
[[vk::binding(3)]] cbuffer Settings { uint hour; };

float4 main([[vk::location(0)]] float3 uv : UV, float4 at : SV_Position) : SV_Target {
  Texture2DArray chosen = day;
  if (uint(at.x) % 2 == 0) chosen = night;
  return chosen.Sample(filter, uv * 8);
}
