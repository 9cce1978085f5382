// what: a modified array of structs shrinks to the members that are read
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 128
// debug: -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Particle { uvec4 position; uint mass, age; uvec2 unused; };
layout(binding = 1) restrict readonly buffer Data { Particle particles[8]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Particle t[8] = particles;
  for (uint i = 0; i < 4; ++i) t[(key >> i) & 7].mass += i;
  t[key & 7].position.x = 1;
  t[key & 3] = particles[id];
  results[id] = t[id].mass + t[key & 7].age;
}
