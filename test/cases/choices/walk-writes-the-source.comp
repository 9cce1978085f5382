// what: the loop changes the row that it has copied
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 64
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
layout(binding = 1) restrict buffer Data { uint a[16]; uint rows[8][16]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint t[16] = rows[id], sum = 0;
  for (uint i = 0; i < id + 2; ++i) {
    rows[id][i & 15] += 5000;
    sum += t[i & 15];
    if ((sum & 1) == 0) t = rows[id];
  }
  results[id] = sum;
}
