// what: the run-time indices of a small stack become selects
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-O
// lacks: OpAccessChain \S+ %stack %[0-9]
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint stack[19], top = 0, sum = 0;
  stack[top++] = x;
  for (uint i = 0; i < 18; ++i) {
    if ((inputs[id + i] & 3) != 0) stack[top++] = y + i;
    else if (top > 1) sum = sum * 3 + stack[--top];
  }
  results[id] = sum + stack[y % top];
}
