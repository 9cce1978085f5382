// what: a divergent choice in a short array of arrays gets a branch for each element
// env: vulkan1.1
// input: illegal
// expect: legal
// run: none
// lacks: OpAccessChain \S+ %layers %(?!u?int_)
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[2][2];
[[vk::binding(2)]] cbuffer S { uint row; };
[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> t = layers[row & 1][0];
  if (id % 2) t = layers[1 - (row & 1)][0];
  results[id] = t.Load(int3(id, 0, 0)).x;
}
