// what: a scalar member of the copy is set before the call
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Lookup { uint salt; uint values[16]; };
layout(binding = 1) uniform In { Lookup stored; };

uint find(Lookup lookup, uint at) { return lookup.values[(at + lookup.salt) & 15] + lookup.salt; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  Lookup lookup = stored;
  lookup.salt = id * 3;
  results[id] = find(lookup, id);
}
