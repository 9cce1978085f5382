// what: a read of a volatile image stays when the copy that it fed goes
// env: vulkan1.1
// expect: same
// CHECK: OpImageRead
#version 460
layout(binding=1, r32ui) volatile uniform uimage2D img;
layout(binding=0) buffer O { uint o[]; };
void main() {
  uint t[2];
  t[0] = imageLoad(img, ivec2(0)).x;
  t[1] = o[1];
  o[0] = t[1];
}
