// what: a ray query goes by pointer beside an array that goes by value
// env: vulkan1.2
// expect: no-copy
// min-functions: 2
// run: none
#version 460
#extension GL_EXT_ray_query : require
layout(local_size_x = 8) in;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) uniform Materials { vec4 colors[16]; };
layout(binding = 2) writeonly buffer Out { vec4 result; };

vec4 shade(rayQueryEXT query, vec4 all[16]) {
  return all[rayQueryGetIntersectionInstanceIdEXT(query, true) & 15];
}

void main() {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scene, 0, 255, vec3(0), 0.0, vec3(1), 9.0);
  while (rayQueryProceedEXT(query)) {}
  result = shade(query, colors);
}
