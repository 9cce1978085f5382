// what: a loop that never repeats stays while a break inside an if needs its merge block
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// CHECK: OpLoopMerge
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint a, b, c, result[8]; };
void main() {
  do {
    if (a > 500u) {
      b = 1u;
      break;
    }
    c = 2u;
  } while (false);
  result[0] = 3u;
}
