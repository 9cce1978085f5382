#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) buffer Words { uint words[]; } every[4];

void main() {
  uint id = gl_LocalInvocationIndex;
  for (uint i = 0; i < 4; ++i) {
    if (i == id % 4) results[id] = every[i].words[id];
  }
}
