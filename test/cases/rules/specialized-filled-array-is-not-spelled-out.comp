// what: a specialization-length array that a loop fills with constants, member by member, is returned whole
// env: vulkan1.1
// expect: same
#version 460
layout(constant_id = 0) const int N = 4;
struct S {
  uint a;
  uint b;
};
layout(binding = 0) buffer B {
  uint i;
  uint o;
};
S[N] make() {
  S t[N];
  for (int k = 0; k < N; k++) {
    t[k].a = 1;
    t[k].b = 2;
  }
  return t;
}
uint f(S s[N]) {
  s[i & 3].a++;
  return s[i & 1].a;
}
void main() { o = f(make()); }
