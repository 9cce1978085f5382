// what: a NonPrivateTexel fetch is repeated after a barrier that makes image writes visible
// env: vulkan1.2
// flags: --direct-simplify
// expect: legal
// run: none
// keeps: OpImageFetch.*OpControlBarrier.*OpImageFetch
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding=0) buffer B { vec4 o[4]; };
layout(binding=1) nonprivate uniform sampler2D s;
layout(binding=2,rgba32f) devicecoherent uniform image2D im;
void main(){ vec4 a = texelFetch(s, ivec2(0),0); imageStore(im, ivec2(0), a+1.0);
controlBarrier(gl_ScopeWorkgroup, gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsAcquireRelease|gl_SemanticsMakeAvailable|gl_SemanticsMakeVisible);
o[0] = texelFetch(s, ivec2(0),0);
}
