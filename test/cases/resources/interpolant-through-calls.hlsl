// what: an interpolation of a copy gets its input, with a clone for each caller
// env: vulkan1.1
// input: illegal
// expect: legal
// compile: -S frag
// min-functions: 4
struct Inputs {
  [[vk::location(0)]] float4 near : NEAR;
  [[vk::location(1)]] float4 far : FAR;
};
float4 shifted(float4 value) { return EvaluateAttributeSnapped(value, int2(3, -2)); }

float4 main(Inputs inputs) : SV_Target { return float4(shifted(inputs.near).xy, shifted(inputs.far).zw); }
