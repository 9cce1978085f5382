// what: the caller stores nothing back, also where it did so member by member
// env: vulkan1.0 vulkan1.2
// expect: no-copy
// lacks: OpCompositeExtract %Pair
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Pair { uint a, b; };
layout(binding = 1) restrict buffer Data { Pair rows[8][4]; };

void set(inout Pair row[4], uint i) { row[i & 3].b = 5000; }

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  set(rows[id & 7], key);
}
