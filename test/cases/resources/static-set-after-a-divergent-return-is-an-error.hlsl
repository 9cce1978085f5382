// what: trap: a static texture that is set after some invocations have returned cannot be sampled with a bias
// env: vulkan1.1
// input: illegal
// expect: error
// compile: -S frag
// error: invocations may choose differently
[[vk::binding(0)]] Texture2D day;
[[vk::binding(1)]] Texture2D night;
[[vk::binding(2)]] SamplerState filter;
static Texture2D current;
float4 shade(float2 uv) { return current.SampleBias(filter, uv, 1); }
void darken(float x) {
  if (x > 0.5) return;
  current = night;
}
float4 main([[vk::location(0)]] float2 uv : UV) : SV_Target {
  current = day;
  darken(uv.x);
  return shade(uv);
}
