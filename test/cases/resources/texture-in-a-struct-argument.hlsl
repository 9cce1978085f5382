// what: each texture that a struct brings gets a clone of the callee, and no branch
// env: vulkan1.1
// input: illegal
// expect: legal
// min-functions: 4
// lacks: OpSwitch
// debug: -g -gV
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] Texture2D<uint4> day;
[[vk::binding(2)]] Texture2D<uint4> night;

struct Layer {
  Texture2D<uint4> image;
  uint shift;
};
uint read(Layer layer, uint x) { return layer.image.Load(int3(x + layer.shift, 0, 0)).x; }

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Layer first = {day, 1};
  Layer second = {night, 2};
  results[id] = read(first, id) * 1024 + read(second, id);
}
