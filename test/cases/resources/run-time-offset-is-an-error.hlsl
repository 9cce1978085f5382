// what: an offset that stays a run-time value is reported with its texture, function and line
// env: vulkan1.1
// input: illegal
// expect: error
// compile: -S frag -g
// error: 'day' in function '@main' at \S+hlsl:11: its offset is not a constant
[[vk::binding(0)]] Texture2D day;
[[vk::binding(1)]] SamplerState filter;

float4 main([[vk::location(0)]] float2 uv : UV) : SV_Target {
  return day.Sample(filter, uv, int2(uv));
}
