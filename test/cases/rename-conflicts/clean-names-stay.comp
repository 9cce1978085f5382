// what: a shader with no conflict is left alone, glslang's function signatures included
// env: vulkan1.1
// flags: --rename-conflicts
// expect: unchanged
#version 460
layout(binding = 0) buffer Data { uint data[]; };
struct Pair { uint max; uint main; };
uint twice(uint x) { return x + x; }
uint square(uint x) { return x * x; }
void main() {
  const uint x = data[0];
  uint main = x + 1u;
  Pair pair = Pair(x, main);
  data[1] = twice(pair.max);
  data[2] = pair.main;
}
