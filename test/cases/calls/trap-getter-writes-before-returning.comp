// what: the callee changes the source after taking the value that it returns
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Data { uint a[16]; } data;

uint[16] exchange() {
  uint old[16] = data.a;
  data.a[7] = 5000;
  return old;
}

void main() {
  uint before[16] = exchange();
  for (uint i = 0; i < 16; ++i) results[i] = before[i];
}
