// what: --direct-O honours the three --preserve flags
// env: vulkan1.2
// expect: no-copy
// flags: --direct-O
// options: --preserve-bindings --preserve-spec-constants --preserve-interface
// keeps: Binding 3
// keeps: SpecId 4
// keeps: OpEntryPoint [^\n]*%gl_NumWorkGroups
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform In { uint a[16]; } src;
layout(binding = 3) buffer Idle { uint a[]; } idle;
layout(constant_id = 4) const uint kUnused = 1;

uint pick(uint a[16], uint at) { return a[at & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint unused = gl_NumWorkGroups.x + idle.a[0] + kUnused;
  results[id] = pick(src.a, id);
}
