// what: a getter returns a part of what another getter returned
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// debug: -gV
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Page { uint lines[4][16]; };
layout(binding = 1) readonly buffer In { Page pages[4]; };

Page page(uint n) { return pages[n & 3]; }
uint[16] line_of(uint n) { return page(n >> 2).lines[n & 3]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint text[16] = line_of(id * 3);
  results[id] = text[id] + text[text[0] & 15];
}
