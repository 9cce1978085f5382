// what: a copy that is changed at a constant index is one load and one store, with no variable
// env: vulkan1.2
// flags: --direct-O
// expect: no-copy
// allow-bytes: 128
// lacks: OpVariable %\w+ Function
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint from[4][4]; uint to[4][4]; };

void main() {
  uint rows[4][4] = from;
  rows[2][1] += 5000;
  to = rows;
}
