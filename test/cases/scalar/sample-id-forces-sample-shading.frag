// what: a use of SampleId turns on sample shading, also if its value is not needed
// env: vulkan1.1
// expect: same
// run: none
// keeps: BuiltIn SampleId
#version 460
layout(location=0) in vec2 uv; layout(location=0) out vec4 c;
layout(binding=0) buffer B { uint n; };
void main(){ int force = gl_SampleID; atomicAdd(n, 1u); c = vec4(uv, 0, 1); }
