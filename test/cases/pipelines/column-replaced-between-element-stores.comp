// what: a store to a whole column overwrites an earlier store to one of its elements
// env: vulkan1.2
// expect: same
#version 460

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  mat2 m = mat2(inputs[0]);
  m[0][0] = inputs[1];
  m[0] = vec2(inputs[2], inputs[3]);
  m[0][1] = inputs[4];
  results[0] = uint((m * vec2(1.0, 2.0)).x);
}
