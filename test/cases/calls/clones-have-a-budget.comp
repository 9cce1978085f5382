// what: 128 sources do not get a clone each, and the calls past the budget still work
// env: vulkan1.2
// expect: same
// lacks: \A(?>.*?OpFunctionEnd){100}
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Two { uint x[4]; uint y[4]; };
struct Eight { Two a, b, c, d; };
struct ThirtyTwo { Eight a, b, c, d; };
struct All { ThirtyTwo a, b, c, d; };
layout(binding = 1) uniform In { All sources; };

uint pick(uint a[4], uint at) { return a[at & 3] + at; }

#define TWO(of) sum = pick(of.y, pick(of.x, sum));
#define EIGHT(of) TWO(of.a) TWO(of.b) TWO(of.c) TWO(of.d)
#define THIRTY_TWO(of) EIGHT(of.a) EIGHT(of.b) EIGHT(of.c) EIGHT(of.d)

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint sum = id;
  THIRTY_TWO(sources.a) THIRTY_TWO(sources.b) THIRTY_TWO(sources.c) THIRTY_TWO(sources.d)
  results[id] = sum;
}
