// what: loads, calls and conditions that are printed in their order stay inline
// env: vulkan1.1
// flags: --value-to-let
// expect: unchanged
#version 460
layout(binding = 0) buffer Data { uint data[]; };
uint next() { return data[9] + 1u; }
void main() {
  data[data[0] + 10u] = data[1] * next() + max(data[2], data[3]);
  if (data[4] < data[5]) data[6] = next();
  for (uint i = 0u; i < 3u; ++i) data[i] = i;
}
