// what: a relaxed atomic on other memory orders nothing
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) restrict buffer Data { uint a[16]; } data;
layout(binding = 2) restrict buffer Flag { uint flag; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint before[16] = data.a;
  atomicAdd(flag, 1);
  results[id] = before[results[id] & 15];
}
