[[vk::binding(0)]] RWStructuredBuffer<uint> values;
[[vk::binding(1)]] cbuffer Table { uint4 table[32]; };

uint pick(uint4 entries[32], uint i) { return entries[i % 32].x; }

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  values[id.x] = pick(table, values[id.x]);
}
