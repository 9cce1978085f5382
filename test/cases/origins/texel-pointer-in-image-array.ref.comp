#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1, r32ui) uniform uimageBuffer texels[2];

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = imageAtomicAdd(texels[1], int(id), 7);
}
