// what: a cheap last return is copied into the arms before it, and saves a flag
// env: vulkan1.1
// expect: same
// flags: --direct-inline
// lacks: OpFunctionCall
// CHECK-NOT: OpPhi %bool
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
uint pick(uint x, uint y) {
  if (x < 500u) {
    if (y < 300u) return inputs[x];
    y += 7u;
  } else if (y < 600u) {
    return inputs[y];
  }
  return x + y;
}
void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = pick(inputs[id], inputs[id + 64u]);
}
