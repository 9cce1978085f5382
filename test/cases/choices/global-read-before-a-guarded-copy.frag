// what: a callee that ends the invocation guards the copy, so an earlier read must not go to the buffer
// env: vulkan1.2
// expect: same
// run: none
// lacks: %get_ = OpFunction.*OpAccessChain %_ptr_Uniform_v4float
#version 460
layout(binding = 0) uniform U { vec4 table[16]; };
layout(push_constant) uniform P { uint bound; };
layout(location = 0) flat in uint j;
layout(binding = 1) buffer O { vec4 seen; };
layout(location = 0) out vec4 color;
vec4 g[16];
vec4 get() { return g[j & 15u]; }
void guard() { if (bound == 0u) discard; }
void main() { seen = get(); guard(); g = table; color = get(); }
