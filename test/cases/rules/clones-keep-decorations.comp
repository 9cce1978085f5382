// what: precise survives in both clones
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// run: --floats 1
// CHECK-COUNT-4: NoContraction
// CHECK-NOT: NoContraction
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { float a[16]; } first;
layout(binding = 2) readonly buffer More { float a[16]; } second;

float blend(float a[16], uint at) {
  precise float result = a[at] * 0.5 + 0.25;
  return result;
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = floatBitsToUint(blend(first.a, id)) ^ floatBitsToUint(blend(second.a, id));
}
