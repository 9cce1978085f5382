// what: a bias has no form with gradients, and the error names the variable, the function and the line
// env: vulkan1.1
// input: illegal
// expect: error
// compile: -S frag -g
// error: 'chosen' \('day' or 'night'\) in function '@main' at \S+hlsl:15: invocations may choose differently
[[vk::binding(0)]] Texture2DArray day;
[[vk::binding(1)]] Texture2DArray night;
[[vk::binding(2)]] SamplerState filter;
[[vk::binding(3)]] cbuffer Settings { uint hour; };

float4 main([[vk::location(0)]] float3 uv : UV, float4 at : SV_Position) : SV_Target {
  Texture2DArray chosen = day;
  if (uint(at.x) % 2 == 0) chosen = night;
  return chosen.SampleBias(filter, uv, 1);
}
