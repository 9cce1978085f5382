// what: the driver may unroll a large loop to keep a long array out of scratch memory
// env: vulkan1.1
// expect: same
// flags: --direct-O
// lacks: DontUnroll
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
#define ONE x = x * 3u + inputs[x & 511u];
#define TEN ONE ONE ONE ONE ONE ONE ONE ONE ONE ONE
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], pixels[80];
  for (uint i = 0u; i < 8u; ++i) {
    TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN
    pixels[i] = x;
  }
  results[id] = pixels[x % 8u];
}
