// what: a divergent choice between run-time rows of an array of arrays needs NonUniform
// env: vulkan1.1
// input: illegal
// expect: error
// error: mark the index as NonUniform
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[2][2];
[[vk::binding(2)]] cbuffer S { uint first; };
[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> row[2] = layers[first & 1];
  if (id % 2) row = layers[~first & 1];
  results[id] = row[0].Load(int3(id, 0, 0)).x;
}
