// what: returns that would nest more than 64 deep become breaks
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// lacks: OpFunctionCall
// CHECK: OpSwitch
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
#define ONE limit += 12u; if (x < limit) return inputs[limit];
#define EIGHT ONE ONE ONE ONE ONE ONE ONE ONE
uint band(uint x) {
  uint limit = 0u;
  EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT
  for (uint i = 0u; i < 4u; ++i) {
    if (inputs[x + i] < 200u) return i;
  }
  return inputs[x];
}
void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = band(inputs[id]);
}
