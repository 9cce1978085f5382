// what: a coherent array is loaded once, whole, where the shader says
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 128
// CHECK: OpLoad %_arr_uint
// CHECK-NOT: %data
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) coherent buffer Data { uint a[16]; } data;

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint before[16] = data.a;
  results[id] = before[id] + before[id + 8];
}
