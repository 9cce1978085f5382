// what: a loop that never repeats and has no break becomes straight code, and its blocks merge
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// lacks: OpLabel.*OpLabel
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  do {
    b = a + 1u;
  } while (false);
  c = b;
}
