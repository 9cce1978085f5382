// what: a loop loses its dependency hint when inlining makes its iterations share an array
// env: vulkan1.2
// flags: --direct-inline
// expect: legal
// run: none
// lacks: DependencyInfinite
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding=0) buffer B { uint n; uint o[]; };
uint f(uint x){ uint t[4]; t[0]=x;t[1]=x*3;t[2]=x*5;t[3]=x*7; t[x&3]+=1; return t[(x>>2)&3]; }
void main(){ [[dependency_infinite]] for(uint i=0;i<n;i++) o[i]=f(o[i]); }
