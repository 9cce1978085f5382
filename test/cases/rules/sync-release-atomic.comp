// what: after a release, another workgroup may write the source
// env: vulkan1.2
// expect: same
// lacks: OpAtomicStore.*OpAccessChain [^\n]* %data
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) restrict buffer Data { uint a[16]; } data;
layout(binding = 2) restrict buffer Flag { uint flag; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint before[16] = data.a;
  atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  results[id] = before[results[id] & 15];
}
