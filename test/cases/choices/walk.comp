// what: a loop reads one copy of a row, and then copies the row that it names
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; uint rows[8][16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint t[16] = rows[id], sum = 0;
  for (uint i = 0; i < id; ++i) {
    sum += t[(id + sum) & 15];
    t = rows[sum & 7];
  }
  results[id] = sum * 1024 + t[id];
}
