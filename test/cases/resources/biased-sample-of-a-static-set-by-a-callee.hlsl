// what: a static texture that a callee sets twice, from its parameter, may be sampled with a bias
// env: vulkan1.1
// input: illegal
// expect: legal
// compile: -S frag
// run: none
// keeps: ImplicitLod
[[vk::binding(0)]] Texture2D day;
[[vk::binding(1)]] Texture2D night;
[[vk::binding(2)]] SamplerState filter;
static Texture2D current;
void use(Texture2D chosen) { current = chosen; }
float4 shade(float2 uv) { return current.SampleBias(filter, uv, 1); }
float4 main([[vk::location(0)]] float2 uv : UV, float4 at : SV_Position) : SV_Target {
  use(day);
  float4 a = shade(uv);
  use(night);
  return a + shade(uv);
}
