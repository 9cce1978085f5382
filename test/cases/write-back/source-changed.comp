// what: the record changes in between, so storing it back undoes that
// env: vulkan1.1 vulkan1.2
// expect: same
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Record { uint count; uint v[16]; };
layout(binding = 1) restrict buffer Data { Record records[]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  Record mine = records[id];
  records[id].v[id] = 5000;
  mine.count += 1;
  records[id] = mine;
}
