// what: an array that would take too many selects keeps its indices
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-O
// min-bytes: 160
// lacks: OpSelect\b
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  uint counts[40];
  for (int i = 0; i < 40; ++i) counts[i] = inputs[i];
  counts[x % 40] = y;
  results[id] = counts[id % 40];
}
