// what: an insert in a loop works on a copy of a value from outside the loop
// env: vulkan1.1
// expect: same
// flags: --direct-O --value-to-let
// CHECK: OpPhi
// CHECK: [[COPY:%[a-z_0-9]+]] = OpCopyObject %v4uint
// CHECK-NEXT: OpCompositeInsert %v4uint %{{.*}} [[COPY]] 0
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uvec4 v[16]; } b;

void main() {
  uvec4 base = b.v[0];
  uvec4 t;
  uint i = 0u;
  do {
    t = base;
    t.x += i;
    b.v[3u + i] = t;
  } while (++i < b.v[1].x % 3u + 3u);
  b.v[2] = t;
}
