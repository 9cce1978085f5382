// what: merging the two descriptor indices would make them non-uniform
// env: vulkan1.1 vulkan1.2
// expect: same
// lacks: AccessChain %\w+ %data %(?!u?int_\d)
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Data { uint a[16]; } data[4];

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint copy[16];
  if (id % 2 == 0) {
    copy = data[1].a;
  } else {
    copy = data[2].a;
  }
  results[id] = copy[id];
}
