// what: an extension is declared; locals and an unused binding go all the same
// env: vulkan1.3
// flags: --direct-O
// expect: same
// run: none
// lacks: OpVariable %\w+ Function
// lacks: Binding 2
#version 460
#extension GL_KHR_shader_subgroup_rotate : require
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
  if (total > 9u) total += subgroupRotate(id, 1u);
  results[id] = total;
}
