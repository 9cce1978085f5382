// what: the last, failing test of an unrolled loop still has its effects and gives its values
// env: vulkan1.1
// expect: same
#version 460
#extension GL_EXT_control_flow_attributes : require

layout(binding = 0) buffer Out { uint words[]; };

void main() {
  uint sum = words[0];
  int i = 0;
  [[unroll]] while (i++ < 3) {
    sum = sum * 3u + uint(i);
  }
  words[1] = sum;
  words[2] = uint(i);

  [[unroll]] for (int k = 0; words[3] += 5u, k < 3; ++k) {
    words[4] += uint(k);
  }
}
