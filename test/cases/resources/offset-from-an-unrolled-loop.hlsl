// what: an offset becomes a constant once its loop is unrolled
// env: vulkan1.1
// input: illegal
// expect: legal
// flags: --direct-O
// compile: -S frag
// run: none
// keeps: ConstOffset
// lacks: [ |]Offset %
[[vk::binding(0)]] Texture2D day;
[[vk::binding(1)]] SamplerState filter;

float4 main([[vk::location(0)]] float2 uv : UV) : SV_Target {
  float4 sum = 0;
  [unroll] for (int i = -1; i <= 1; ++i) sum += day.Sample(filter, uv, int2(i, 0));
  return sum;
}
