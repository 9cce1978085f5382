// what: trap: a texture that is kept from an earlier iteration is not the one of this iteration
// env: vulkan1.1
// input: illegal
// expect: legal
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[4];
[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> kept;
  uint sum = 0;
  for (uint i = 0; i < 2 + results[8] % 3; ++i) {
    Texture2D<uint4> next = layers[i];
    if (i % 2 == 0) kept = next;
    sum = sum * 3 + kept.Load(int3(id, 0, 0)).x;
  }
  results[id] = sum;
}
