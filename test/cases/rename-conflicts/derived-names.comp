// what: names that SPIRV-Cross derives from buffers, constants and parameters are kept free
// env: vulkan1.1
// expect: same
// flags: --rename-conflicts
// CHECK-DAG: "dataBufferSize_1"
// CHECK-DAG: "N_tmp_1"
// CHECK-DAG: "sSmplr_1"
// CHECK-DAG: "s_sampler"
// CHECK-DAG: OpMemberName %Pair 0 "float3_1"
#version 460
layout(constant_id = 0) const uint N = 1u;
layout(binding = 0) buffer B { float v[]; } data;
layout(binding = 1) uniform sampler2D image;

struct Pair { vec3 float3; vec3 other; };

uint N_tmp() { return N; }

Pair fetch(sampler2D s) {
  vec2 _s_sampler = vec2(data.v[0]), sSmplr = vec2(data.v[1]);
  return Pair(textureLod(s, _s_sampler, 0.0).xyz, textureLod(s, sSmplr, 0.0).xyz);
}

void main() {
  uint dataBufferSize = data.v.length();
  data.v[dataBufferSize - N_tmp()] = fetch(image).float3.x;
}
