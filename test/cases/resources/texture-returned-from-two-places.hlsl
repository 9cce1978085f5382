// what: a function returns one of two textures in a struct, and the caller branches
// env: vulkan1.1
// input: illegal
// expect: legal
// min-functions: 4
// debug: -g -gV
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> day;
[[vk::binding(2)]] Texture2D<uint4> night;

struct Layer {
  Texture2D<uint4> image;
  uint shift;
};
uint read(Layer layer, uint x) { return layer.image.Load(int3(x + layer.shift, 0, 0)).x; }
Layer pick(uint id) {
  Layer layer = {day, 1};
  if (id % 3 == 0) return layer;
  layer.image = night;
  return layer;
}

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  results[id] = read(pick(id), id);
}
