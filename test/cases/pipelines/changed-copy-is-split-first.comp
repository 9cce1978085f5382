// what: a copy with only constant indices is left to scalar replacement, so that only its store moves an array
// env: vulkan1.2
// flags: --direct-O
// expect: no-copy
// allow-bytes: 64
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint from[4][4]; uint to[4][4]; };

void main() {
  uint rows[4][4] = from;
  rows[2][1] += 5000;
  to = rows;
}
