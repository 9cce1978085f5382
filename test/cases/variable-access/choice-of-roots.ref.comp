#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint words[]; };
layout(binding = 1) uniform First { uvec4 first[8]; };
layout(binding = 2) uniform Second { uvec4 second[8]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  words[id] = id < 3 ? first[id].x : second[id].x;
}
