// what: a descriptor that is the same in each iteration is no choice, however invocations leave the loop
// env: vulkan1.1
// input: illegal
// expect: legal
// run: none
// lacks: OpSwitch
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> layers[1000];
[[vk::binding(2)]] cbuffer Settings { uint first; };
[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Texture2D<uint4> last;
  uint offset = first % 8, i = 0;
  do {
    Texture2D<uint4> next = layers[first / 2 + offset];
    last = next;
  } while (i++ < id % 4);
  results[id] = last.Load(int3(id, 0, 0)).x;
}
