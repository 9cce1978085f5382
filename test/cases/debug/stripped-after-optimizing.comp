// what: --strip-debug after our passes removes all of the debug set, and leaves a valid module
// env: vulkan1.1
// expect: same
// flags: --direct-Os --strip-debug
// compile: -gV
// CHECK-NOT: Debug
// CHECK-NOT: OpString
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
uint mixed(uint x) {
  uint y = x * 3u;
  if (y > 500u) y = results[y & 63u];
  return y + x;
}
void main() { results[gl_GlobalInvocationID.x + 64u] = mixed(results[gl_GlobalInvocationID.x]); }
