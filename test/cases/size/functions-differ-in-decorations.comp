// what: a precise function is not merged with one that is not
// env: vulkan1.1 vulkan1.3
// expect: same
// flags: --direct-Os
// debug: -g -gV
// CHECK: NoContraction
// CHECK-COUNT-2: = OpFunction %float
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[16]; };

float loose(float x) { float y = x * (x * (x * (x * (x * 0.5 + 0.25) + 3.0) + 2.0) + 0.125) + 4.0; return y; }
float exact(float x) { precise float y = x * (x * (x * (x * (x * 0.5 + 0.25) + 3.0) + 2.0) + 0.125) + 4.0; return y; }

void main() {
  v[0] = uint(loose(float(v[1] & 3u)) + loose(float(v[2] & 3u)) + loose(float(v[3] & 3u)));
  v[4] = uint(exact(float(v[5] & 3u)) + exact(float(v[6] & 3u)) + exact(float(v[7] & 3u)));
}
