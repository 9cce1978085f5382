// what: a divergent choice between the rows of an array of arrays, with a run-time column, needs NonUniform
// env: vulkan1.1
// input: illegal
// expect: error
// error: mark the index as NonUniform
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[2][2];
[[vk::binding(2)]] cbuffer S { uint column; };
[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> row[2] = layers[0];
  if (id % 2) row = layers[1];
  results[id] = row[column & 1].Load(int3(id, 0, 0)).x;
}
