// what: a binding that only a dead local reads goes without debug information, and should go with it too
// env: vulkan1.2
// flags: --direct-O
// compile: -gVS
// expect: same
// lacks: OpDecorate %\w+ Binding 2
#version 460
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Input { uint words[]; };
layout(std430, binding = 2) readonly buffer Spare { uint spare[]; };

struct Pair { uint kept, dropped; };
Pair both(uint id) { Pair p; p.kept = words[id] * 3u; p.dropped = spare[id] + 1u; return p; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  Pair p = both(id);
  uint total = p.kept;
  if (total > 9u) total += id;
  results[id] = total;
}
