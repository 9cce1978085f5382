// what: trap: a copy that may hold either of two inputs is not interpolated as one of them
// env: vulkan1.1
// input: illegal
// expect: error
// compile: -S frag -g
// error: 'value' in function '@main' at \S+hlsl:15: it is interpolated
struct Inputs {
  [[vk::location(0)]] float4 near : NEAR;
  [[vk::location(1)]] float4 far : FAR;
};

float4 main(Inputs inputs) : SV_Target {
  float4 value = inputs.near;
  if (value.x > 0.5) value = inputs.far;
  return EvaluateAttributeSnapped(value, int2(3, -2));
}
