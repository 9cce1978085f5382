// what: an element of the modified array is stored whole
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 256
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) restrict buffer Results { uint results[]; };
struct Particle { uvec4 position; uint mass, age; uvec2 unused; };
layout(binding = 1) restrict readonly buffer Data { Particle particles[8]; };
layout(binding = 2) restrict buffer Out { Particle copies[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, key = results[id];
  Particle t[8] = particles;
  t[key & 7].mass += 1;
  copies[id] = t[id];
}
