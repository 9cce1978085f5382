// what: a Private texture that one function changes and another reads
// env: vulkan1.1
// input: illegal
// expect: legal
// min-functions: 4
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> day;
[[vk::binding(2)]] Texture2D<uint4> night;
static Texture2D<uint4> current;

void darken(uint id) {
  if (id > 4) current = night;
}
uint read(uint x) { return current.Load(int3(x, 0, 0)).x; }

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  current = day;
  uint before = read(id);
  darken(id);
  results[id] = before * 1024 + read(id);
}
