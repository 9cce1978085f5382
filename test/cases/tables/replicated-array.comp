// what: an array of one replicated constant is that constant at any index
// env: vulkan1.3
// expect: no-copy
// CHECK: OpStore %{{.*}} %uint_5
#version 460
#pragma use_replicated_composites
layout(binding = 0) buffer B { uint i; uint o; };

void main() {
  uint a[4] = {5, 5, 5, 5};
  o = a[i & 3];
}
