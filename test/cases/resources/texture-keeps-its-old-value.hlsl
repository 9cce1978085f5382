// what: trap: a copy of a texture does not follow a later assignment, in a loop
// env: vulkan1.1
// input: illegal
// expect: legal
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> day;
[[vk::binding(2)]] Texture2D<uint4> night;

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> front = day;
  Texture2D<uint4> back = night;
  for (uint i = 0; i < id; ++i) {
    Texture2D<uint4> old = front;
    front = back;
    back = old;
  }
  results[id] = front.Load(int3(id, 0, 0)).x;
}
