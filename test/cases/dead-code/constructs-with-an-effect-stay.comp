// what: a loop stays for an atomic whose result is unused, and an if for the break that it holds
// env: vulkan1.1
// expect: same
// flags: --direct-dead-code
// keeps: OpLoopMerge.*OpSelectionMerge.*OpAtomicIAdd
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  for (uint i = 0u; i < 2000u; ++i) {
    if (i == a) break;
    atomicAdd(b, 1u);
  }
}
