// what: a record is loaded, changed in one member and stored back
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Record { uint count; uint v[16]; };
layout(binding = 1) restrict buffer Data { Record records[]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  Record mine = records[id];
  mine.count += mine.v[id];
  records[id] = mine;
}
