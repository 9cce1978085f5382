// what: a do-while loop fills the array
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// lacks: OpLoopMerge
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict readonly buffer Data { uint words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  uint t[16], i = 0;
  do {
    t[i] = words[id + i];
  } while (++i < 16);
  results[id] = t[key & 15];
}
