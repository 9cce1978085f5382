#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform Source { uvec4 a[8]; } src;
layout(push_constant) uniform Push { uvec4 a[8]; } push;

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = ((src.a[id].y * 3 + push.a[2].y) * 3 + id + 1) * 3 + id * 5;
}
